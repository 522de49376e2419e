"""serde_json gives the codec's verdict and JSON on the suites, or fails loudly."""

import re
import shutil
from collections import Counter
from pathlib import Path

import pytest

from bridge_suite import PLACES, assert_none, has_long_literal, is_about_syntax, wrong_answers
from cargo_projects import build_app
from samewise.conformance.runner.results import Aspect, Status
from samewise.targets.rust import TARGET
from samewise.targets.rust.language import quoted
from samewise.targets.target import Publication
from samewise.targets.toolchains import write_files
from toolkit import ROOT

pytestmark = pytest.mark.slow

PROGRAMS = Path(__file__).parent / "rust"
ALIASED = (
    "a_condition_on_a_value_with_no_type",
    "an_enum_of_a_fraction_and_a_wide_integer",
    "equality_of_wide_numbers",
)


def ports(places, *features):
    """What builds a port for each place, with these features of the test's crate."""

    def build(packages, folder):
        home, modules, entries = folder / "contracts", ["samewise"], []
        write_files(home / "samewise", TARGET.publisher.runtime(Publication(home)))
        for name, package in packages.items():
            modules.append(module := TARGET.allowed(name))
            types, codec = dict(package.entries), package.files["codec.rs"]
            if root := re.search(r"pub fn encode\(\s*model: &(.+?),?\s*\) ->", codec):
                types[""], codec = "The_Root", f"{codec}pub type The_Root = {root[1]};\n"
            write_files(home / module, {**package.files, "codec.rs": codec})
            entries += [f"{quoted(f'{name}/{key}')} {module}::{own}" for key, own in types.items()]
        rows = "".join(f"V{number} {entry},\n" for number, entry in enumerate(entries))
        declared = "".join(f"mod {module};\n" for module in modules)
        write_files(home, {"mod.rs": f"#![allow(warnings)]\n{declared}models! {{\n{rows}}}\n"})
        shutil.copy(PROGRAMS / "Cargo.toml", folder)
        shutil.copy(PROGRAMS / "port.rs", folder / "main.rs")
        shutil.copy(ROOT / "templates" / "rust" / "json.rs.j2", folder / "json.rs")
        program = build_app(folder, *features)
        return {place: [program, place] for place in places}

    return build


def has_right_verdict(case, result):
    """serde's error is one string, so the port cannot list a refusal's paths."""
    return result.status is Status.UNTESTED and result.untested is Aspect.ERRORS


def is_unchecked_alias(case, result):
    """A `type` alias has the serde traits of the type that it names, which knows no checks."""
    return case.contract in ALIASED and result.reason.startswith("accepted an invalid document")


def fails_loudly(case, result):
    reasons = "may have been rounded", "may have changed a number", "recursion limit exceeded"
    is_refusal = result.reason == "refused a valid document"
    return is_refusal and any(reason in result.message for reason in reasons)


def was_rounded_first(case, result):
    """Only a double reached us, so we judged a number that the document does not have."""
    is_answer = result.status in (Status.FAILED, Status.ADVICE)
    return is_answer and (is_about_syntax(case) or has_long_literal(case))


def was_misread_as_short(case, result):
    """Without `float_roundtrip`, serde_json reads these two as 1000, which looks exact."""
    misread = b"999.9999999999999", b"1000.0000000000001"
    return result.status is Status.FAILED and any(x in case.document for x in misread)


def unexcused(wrong, excuses):
    """The answers that none of their port's excuses covers. It prints how often each was used."""
    found = [
        (next((x for x in excuses[port] if x(*rest)), None), port, *rest) for port, *rest in wrong
    ]
    print(Counter(f"{port}: {excuse.__name__}" for excuse, port, *_ in found if excuse))
    return [answer for excuse, *answer in found if not excuse]


WITH_TEXT = (has_right_verdict, is_unchecked_alias)
WITHOUT_TEXT = (*WITH_TEXT, fails_loudly, was_rounded_first)


def test_with_the_documented_features_serde_json_agrees_with_the_codec(tmp_path):
    excuses = dict.fromkeys(PLACES, WITH_TEXT) | {"buffered": WITHOUT_TEXT}
    build = ports(excuses, "serde_json", "raw_value", "float_roundtrip")
    assert_none(unexcused(wrong_answers("rust", build, tmp_path), excuses))


def test_with_no_features_it_agrees_or_fails_wherever_that_can_be_told(tmp_path):
    excuses = dict.fromkeys(PLACES, (*WITHOUT_TEXT, was_misread_as_short))
    assert_none(unexcused(wrong_answers("rust", ports(excuses), tmp_path), excuses))
