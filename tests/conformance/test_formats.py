"""Real traffic and files, held to the schemas in schemas/formats by an outside validator."""

import json
import shlex
import tomllib

import jsonschema_rs
import pytest

from samewise.conformance.runner import ports, session
from samewise.schema.settings import ContractSpec
from samewise.support.resources import DATA, SCHEMAS, SUITES


def format_of(name, definition=None):
    path = SCHEMAS / "formats" / f"{name}.schema.json"
    schema = json.loads(path.read_text())
    if definition:
        schema = {"$ref": f"#/$defs/{definition}", "$defs": schema["$defs"]}

    def neighbour(uri):
        return json.loads((path.parent / uri.rpartition("/")[2]).read_text())

    return jsonschema_rs.validator_for(schema, base_uri=path.as_uri(), retriever=neighbour)


@pytest.mark.parametrize("path", sorted(SUITES.glob("*/*.json")), ids=lambda path: path.name)
def test_suite_files(path):
    assert format_of("suite").is_valid(json.loads(path.read_text("utf-8")))


def test_the_config():
    assert format_of("config").is_valid(tomllib.loads((DATA / "samewise.toml").read_text()))


@pytest.mark.slow
@pytest.mark.parametrize("language", ["python", "go", "typescript"])
def test_a_generated_port_passes_the_derived_cases_in_the_protocol(
    language, calibration, program, tmp_path
):
    choice = ports.choose([], [language], [], None)
    if choice.not_run:
        program(choice.not_run[language])
    spec = ContractSpec("prediction_calibration", (SCHEMAS / "prediction_calibration.schema.json",))
    (port,), _ = ports.prepare(choice, [spec], tmp_path, None, keep_going=False)
    logs = {"Request": tmp_path / "in", "Reply": tmp_path / "out"}
    script = f'tee "$0" | {shlex.join(port.command)} | tee "$1"'
    tapped = session.Port(language, ("sh", "-c", script, *map(str, logs.values())), 60, 64)
    cases = calibration[1].cases
    results, _ = session.run([tapped], cases)
    assert [(c.name, r) for c, r in zip(cases, results[language], strict=True) if r.reason] == []
    for definition, log in logs.items():
        lines, validator = log.read_bytes().splitlines(), format_of("protocol", definition)
        assert len(lines) == sum(1 if case.entry else 2 for case in cases) + 1
        assert [line for line in lines if not validator.is_valid(json.loads(line))] == []


def test_the_protocol_schema_refuses_what_the_protocol_does():
    line = format_of("protocol")
    assert not line.is_valid({"id": 1, "op": "roundtrip", "contract": "a"})
    assert not line.is_valid({"id": 1, "valid": True, "decision": {"error": "other"}})
