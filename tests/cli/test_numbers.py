"""`validate` and `decide` lose no digit of a schema or a document, in JSON or in YAML."""

from pathlib import Path

import pytest

from toolkit import refused

DRAFT4 = "$schema: 'http://json-schema.org/draft-04/schema#'"


def verdicts(cli, schema, documents, *flags):
    Path("it.yaml").write_text(schema)
    Path("data.yaml").write_text("\n---\n".join(documents))
    done = cli("validate", "it.yaml", "data.yaml", *flags)
    assert done.err == ""
    return [line.endswith(": valid") for line in done.out.splitlines()]


def test_yaml_keeps_its_digits_in_each_spelling(cli):
    documents = "+.30000000000000000001", "0.3", "30000000000000000002e-20", "0x1"
    schema = f"{DRAFT4}\nenum: [0.30000000000000000001, 0.30000000000000000003, 1.]"
    assert verdicts(cli, schema, documents) == [True, False, False, True]


def test_the_metaschema_judges_exactly(cli):
    assert verdicts(cli, "multipleOf: 2e-9999", ["4e-9999", "3e-9999"]) == [True, False]
    Path("it.yaml").write_text("maxLength: 1.00000000000000000001")
    assert "#/maxLength" in refused("validate", "it.yaml", "data.yaml")


def test_a_number_past_the_limit_does_not_hide_the_next_line(cli):
    Path("it.json").write_text("{}")
    done = cli("validate", "it.json", stdin=f"{'9' * 5000}\n1\n")
    assert (done.status, done.out.splitlines()[1]) == (1, "<stdin>:2: valid")


@pytest.mark.parametrize("number", ["90071992547409.93", "1.50", "1E+3", "-0", "1e-9999"])
def test_decide_prints_a_decimal_as_it_came(cli, saved, number):
    amount = {"type": "number", "format": "decimal"}
    decision = {"output": amount, "cases": [{"id": "same", "then": "self.a"}]}
    schema = {"type": "object", "required": ["a"], "properties": {"a": amount}}
    done = cli(
        "decide", saved("it.json", schema | {"x-decision": decision}), stdin=f'{{"a":{number}}}'
    )
    assert done.out == f'{{"case": "same", "output": {number}}}\n'


def test_the_flag_for_numbers(cli):
    money = "{type: number, format: decimal}", ["90071992547409.93"]
    assert verdicts(cli, *money) + verdicts(cli, *money, "--numbers=double") == [True, False]
    plain = "type: number", ["90071992547409.93"]
    assert verdicts(cli, *plain) + verdicts(cli, *plain, "--numbers=decimal") == [False, True]


def test_the_flag_for_native_formats(cli):
    schema = "properties: {a: {type: string, format: byte}, b: {type: string, format: uuid}}"
    documents = "a: no!", "b: no!"
    assert verdicts(cli, schema, documents, "--native-format=byte") == [False, True]
    assert verdicts(cli, schema, documents, "--native") == [False, False]
    arguments = "validate", "it.yaml", "data.yaml"
    assert "name one at a time" in refused(*arguments, "--native-format=byte,uuid")
    assert "contradict" in refused(*arguments, "--native-format=byte", "--no-native")


def verdicts_in_api(cli, version, schema, documents):
    Path("api.yaml").write_text(f"openapi: {version}\ncomponents: {{schemas: {{It: {schema}}}}}")
    done = cli("validate", "api.yaml", "--entry=It", stdin="\n".join(documents))
    return [line.endswith(": valid") for line in done.out.splitlines()]


def test_an_api_s_version_may_be_a_number_with_a_scale(cli):
    assert verdicts_in_api(cli, "3.00", "{maximum: 1}", ["1", "2"]) == [True, False]


def test_a_repair_keeps_the_tighter_of_two_close_bounds(cli):
    schema = "{minimum: 0.10000000000000000002, exclusiveMinimum: 0.10000000000000000001}"
    documents = "0.10000000000000000002", "0.100000000000000000015"
    assert verdicts_in_api(cli, "3.0.3", schema, documents) == [True, False]


def test_a_long_limit_in_quotes_is_repaired(cli):
    documents = "9223372036854775807", "9223372036854775808"
    schema = "{maximum: '9223372036854775807'}"
    assert verdicts_in_api(cli, "3.0.3", schema, documents) == [True, False]


def test_a_listed_value_is_repeated_only_if_its_numbers_are_equal(cli):
    def warnings(second):
        verdicts_in_api(cli, "3.0.3", f"{{enum: [[{{a: 1.5}}], [{{a: {second}}}]]}}", ["1"])
        return cli("generate", "api.yaml", "--lang=python").err

    assert "repeats a value" in warnings("1.50")
    assert "repeats a value" not in warnings("1.50000000000000000001")
