"""Runs a bridge as a port, on the written cases and on the derived suites of two examples.

A bridge is a framework's way from JSON to a model and back. Its test gives a function that builds
generated packages into programs, which answer `roundtrip` through that framework alone.
"""

import json
import os
import zlib
from dataclasses import replace

from samewise.build.packages import attempt_all
from samewise.conformance import plan, run
from samewise.conformance.runner.ports import PortSelection
from samewise.conformance.runner.results import Status
from samewise.conformance.suites.fixtures import Contracts
from samewise.oracle import text
from samewise.oracle.paths import paths
from samewise.schema.settings import ContractSpec, Settings
from samewise.support.numbers import fits_double
from samewise.support.recursion import deep
from toolkit import FREIGHT, ROOT, SHOP, require

PLACES = ("alone", "nested", "mapped")
"""The model by itself, as a member of a type of the user's own, and as a map's value."""
_DERIVED = {
    "freight": FREIGHT / "api" / "openapi.yaml",
    "order": SHOP / "order.yaml",
    "order_event": SHOP / "order_event.yaml",
    "invoice": SHOP / "invoice.yaml",
}


def is_about_syntax(case):
    """Whether the framework's parser, which runs before any code of ours, settles the case."""
    try:
        deep(text.read)(case.document)
    except text.TextRefused:
        return True
    return case.document.startswith(b"\xef\xbb\xbf")


def has_long_literal(case):
    """Whether the document has a number that a parser which gives doubles would round."""
    values = (value for _, value in paths(deep(text.read)(case.document)))
    return any(isinstance(x, int | float) and not fits_double(x) for x in values)


def is_sampled(contract, salt):
    """Compiling every contract for every bridge takes a quarter of an hour. Each run takes the
    freight API and its own quarter of the others, unless SAMEWISE_BRIDGES is `all`.
    """
    if contract == "freight" or os.environ.get("SAMEWISE_BRIDGES") == "all":
        return True
    return zlib.crc32(f"{salt} {contract}".encode()) // 256 % 4 == 0


def wrong_answers(language, build, folder, options=(), suites=None, derived=tuple(_DERIVED)):
    """Each case that a bridge gets wrong, as (port, case, result), syntax aside.

    `build(packages, folder)` gives each port's command by its name, such as one of PLACES. In a
    language that has a `port_runtime`, the packages leave their runtime out, and `build` adds it.
    """
    require(language)
    settings = Settings(options=tuple(options))
    specs = [ContractSpec(name, (_DERIVED[name],), settings.choose(edition=2)) for name in derived]
    for name in ("schemas", "built", "run"):
        (folder / name).mkdir()
    contracts = Contracts(specs, (), settings, folder / "schemas")
    written = [ROOT / "conformance" / "fixtures"] if suites is None else suites
    planned = plan.gather(contracts, specs, {}, written)
    chosen = [c for c in planned.cases if suites or is_sampled(c.contract, (language, options))]
    # A bridge only reads and writes, so it is not asked for a decision.
    cases = [replace(c, expected=replace(c.expected, decide=None)) for c in chosen]
    used = [contracts.named(name) for name in dict.fromkeys(case.contract for case in cases)]
    compiled = attempt_all(used, [language], for_port=True)
    packages = {each.name: each.package(language) for each in compiled}
    commands = {k: [*map(str, words)] for k, words in build(packages, folder / "built").items()}
    ports = PortSelection((), commands, {}, True, 120)
    report, problems = run.conform(
        replace(planned, cases=cases), contracts, ports, None, [], folder / "run", ()
    )
    assert cases and commands and not problems, problems
    return [
        (port, case, result)
        for port, results in report.results.items()
        for case, result in zip(cases, results, strict=True)
        if result.status is not Status.PASSED
        and not (result.status is Status.FAILED and is_about_syntax(case))
    ]


def assert_none(wrong):
    """Fails with the first few of these answers."""
    shown = (
        f"{port}: {case.name}: {case.document[:200]!r}\n  {result.status}: {result.reason}"
        f" {json.dumps(result.message)}"
        for port, case, result in wrong[:15]
    )
    assert not wrong, f"{len(wrong)} wrong answers\n" + "\n".join(shown)
