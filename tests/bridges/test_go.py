"""encoding/json, FromValue and ToValue give the codec's verdict and JSON, or fail loudly."""

import json
import re
import shutil
from pathlib import Path

import pytest

import samewise
from bridge_suite import PLACES, assert_none, has_long_literal, is_about_syntax, wrong_answers
from samewise.conformance.runner.results import Status
from samewise.oracle import text
from samewise.oracle.paths import paths
from samewise.targets.go.port import MODULE
from samewise.targets.toolchains import find_tool, write_files
from toolkit import assert_strictly_clean, require, succeed, write_project
from toolkit import samewise as command

pytestmark = pytest.mark.slow

PROGRAMS = Path(__file__).parent / "go"


class Ports:
    """Builds one program for every bridge, and notes the entries whose types are aliases."""

    def __init__(self):
        self.aliases = set()

    def build(self, packages, folder):
        imports, rows = [], []
        for index, (name, package) in enumerate(packages.items()):
            write_files(folder / name, package.files)
            imports.append(f'import c{index} "port/{name}"')
            root = re.search(r"\treturn (\w+)Codec\.Decode\(", package.files["codec.go"])
            types = dict(package.entries) | ({None: root[1]} if package.has_root else {})
            for entry, type_ in types.items():
                models, codec = package.files["models.go"], f"c{index}.{type_}Codec"
                if re.search(rf"{type_}Codec\.\n(//.*\n)*type {type_} = ", models):
                    self.aliases.add((name, entry))
                # A codec may take a pointer to its type, or the slice or map beneath it.
                is_collection = re.search(rf"(?m)^type {type_} (\[\]|map\[)", models)
                make = f"bridges[c{index}.{type_}]" if is_collection else "asCodec"
                key = json.dumps(name if entry is None else f"{name}/{entry}", ensure_ascii=False)
                rows.append(f"{key}: {make}({codec}.FromValue, {codec}.ToValue),")
        table = ["package main", *imports, "var models = map[string]map[string]roundTrip{", *rows]
        write_files(folder, {"go.mod": MODULE, "models.go": "\n".join([*table, "}"])})
        shutil.copy(PROGRAMS / "port.go", folder)
        quick = "-trimpath", "-ldflags=-s -w", "-gcflags=port/...=-N -l -dwarf=false"
        succeed(find_tool("go"), "build", *quick, "-o", "port.exe", ".", cwd=folder)
        return {port: [folder / "port.exe", port] for port in (*PLACES, "parsed", "numbered")}


def was_rounded_by_the_parser(port, case):
    """Whether json.Unmarshal made a float64 of a literal that it cannot hold, or that is too long.

    The second kind is a fault of the text, which FromValue never sees. strconv also misplaces
    the point of a literal of more than 800 digits, even one that a float64 holds.
    """
    is_misread = re.search(rb"\d{801}", case.document) is not None
    return port == "parsed" and (is_misread or is_about_syntax(case) or has_long_literal(case))


def refused_a_float_that_may_be_rounded(port, case, result):
    """Whether FromValue failed loudly, with `range`, where it was given a float64 from 2^53 up."""
    if port != "parsed" or not result.reason.startswith("refused a valid document for range at"):
        return False
    values = (value for _, value in paths(text.read(case.document)))
    return any(isinstance(value, int | float) and abs(value) >= 2**53 for value in values)


def test_each_bridge_answers_as_the_codec_does(tmp_path):
    ports = Ports()

    def is_only_an_alias(port, case):
        return port in PLACES and (case.contract, case.entry) in ports.aliases

    assert_none(
        [
            (port, case, result)
            for port, case, result in wrong_answers("go", ports.build, tmp_path)
            if result.status not in (Status.FAILED, Status.ADVICE)
            or not (
                is_only_an_alias(port, case)
                or was_rounded_by_the_parser(port, case)
                or refused_a_float_that_may_be_rounded(port, case, result)
            )
        ]
    )


@pytest.mark.parametrize("share", [False, True])
def test_a_program_with_types_of_its_own(tmp_path, share):
    require("go")
    schemas = [Path(shutil.copy(path, tmp_path)) for path in sorted(PROGRAMS.glob("*.json"))]
    write_project(tmp_path, samewise.Settings(edition=2), schemas)
    config = tmp_path / "samewise.toml"
    config.write_text(f"share = {json.dumps(share)}\n{config.read_text()}")
    assert command("generate", "--lang", "go", cwd=tmp_path).status == 0
    module = tmp_path / "generated" / "go"
    assert_strictly_clean("go", module)
    home = "samewise" if share else "order"
    for path in PROGRAMS.glob("*_test.go"):  # Go 1.22 has no alias for a generic type.
        source = path.read_text().replace("Maybe[", "maybe.Maybe[")
        imported = f'import maybe "port/contracts/{home}"\n' * ("Maybe[" in source)
        (module / path.name).write_text(source.replace("package use\n", f"package use\n{imported}"))
    succeed(find_tool("go"), "test", "-trimpath", "-vet=off", ".", cwd=module)
