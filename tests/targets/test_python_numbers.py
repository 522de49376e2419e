"""What a Python program sees of exact numbers, decimals and bytes, with either parser."""

import copy
import decimal
import json
import pickle
from decimal import Decimal

import pydantic
import pytest

import samewise
from samewise.targets.registry import IN_PROCESS
from toolkit import assert_strictly_clean, write_json

NUMBER = {"type": "number", "format": "decimal"}
TEXT = {"type": "string", "format": "decimal"}
LONG = "0.10000000000000000001"


def array(item):
    return {"type": "array", "items": item}


def record(**members):
    return {"type": "object", "properties": members}


LEDGER = record(
    amount=NUMBER,
    fee=NUMBER | {"default": "the default"},
    price=TEXT,
    prices={"type": "object", "additionalProperties": array(TEXT)},
    pair={"type": "array", "prefixItems": [NUMBER, TEXT], "items": NUMBER},
    wide=record(**{f"m{n}": TEXT for n in range(30)}),
    ratio={"type": "number"},
    id={"type": "integer", "format": "int64"},
    small={"type": "integer", "format": "int8"},
    bytes={"type": "string", "format": "byte"},
    blob={"type": "string", "contentEncoding": "base64"},
    any={},
) | {
    "$defs": {"Prices": array(TEXT), "Decimal": record(x=NUMBER)},
    "x-decision": {
        "output": record(total=NUMBER),
        "cases": [{"id": "all", "then": {"total": "-(self.amount * self.price + 0.10)"}}],
    },
}
EITHER = record(list={"anyOf": [array(NUMBER), array(TEXT)]}, price=TEXT, amount=NUMBER)
PLAIN = record(ratio={"type": "number"}, any={}, distinct={"type": "array", "uniqueItems": True})


@pytest.fixture(scope="module", params=["speedups", "alone"])
def output(packages, request):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SAMEWISE_SPEEDUPS", "0" if request.param == "alone" else "1")
        yield packages


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("numbers")
    settings = samewise.Settings(edition=2)
    for name, schema in {"ledger": LEDGER, "either": EITHER, "plain": PLAIN}.items():
        path = write_json(folder / f"{name}.json", schema)
        path.write_text(path.read_text().replace('"the default"', "0.00"))
        for file, text in samewise.generate(path, languages=["python"], settings=settings).items():
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            (folder / file).write_text(text)
    return folder / "python"


def load(output, name):
    return IN_PROCESS.load(name, {p.name: p.read_text() for p in (output / name).glob("*.py")})


@pytest.fixture(scope="module")
def ledger(output):
    return load(output, "ledger")


@pytest.fixture(scope="module")
def plain(output):
    return load(output, "plain")


def faults(package, call, *arguments):
    with pytest.raises(package.ValidationError) as caught:
        call(*arguments)
    return [(error.path, error.keyword) for error in caught.value.errors]


def test_fields_have_the_usual_classes(ledger):
    model = ledger.decode('{"amount":1.50,"price":"2.50","bytes":"QUI=","any":[1.50,1e3,-0]}')
    assert [repr(x) for x in (model.amount, model.price)] == ["Decimal('1.50')", "Decimal('2.50')"]
    assert (type(model.amount), type(model.price), model.bytes) == (Decimal, Decimal, b"AB")
    assert [(type(x), x) for x in model.any] == [(float, 1.5), (float, 1000), (int, 0)]


def test_a_long_literal_in_a_json_value_behaves_as_a_float(plain):
    model = plain.decode(f'{{"any":{LONG},"more":[1e-400,1e23,{10**30 + 1}]}}')
    tiny, large, whole = model.extras["more"]
    assert isinstance(model.any, float) and {0.1: "found"}[model.any] == "found"
    assert (repr(model.any), json.dumps(model.any), model.any + 1) == ("0.1", "0.1", 1.1)
    assert (tiny == 0, type(large), type(whole), whole) == (True, float, int, 10**30 + 1)


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_a_copy_remembers_its_text(ledger, clone):
    text = f'{{"amount":1E+3,"price":"+007.5","any":{LONG}}}'
    model = ledger.decode(text)
    assert ledger.encode(clone(model)) == text
    model = ledger.Ledger(**{x: clone(getattr(model, x)) for x in ("amount", "price", "any")})
    assert ledger.encode(model) == text


def test_another_package_writes_what_one_has_read(ledger, plain):
    model = ledger.decode(f'{{"amount":1E+3,"price":"-007.5","any":{LONG}}}')
    moved = plain.Plain(any=[model.amount, model.price, model.any, 0.1])
    assert plain.encode(moved) == f'{{"any":[1E+3,-7.5,{LONG},0.1]}}'


def test_a_decimal_is_written_as_its_place_says(ledger):
    one = Decimal("1.0")
    model = ledger.Ledger(
        amount=Decimal("1E+3"),
        price=Decimal("1E-7"),
        prices={"a": [one]},
        pair=(one, one, one),
        wide=ledger.LedgerWide(m7=one),
        ratio=one,
        any=[Decimal("12E+101")],
    )
    assert ledger.encode(model) == (
        '{"amount":1000,"price":"0.0000001","prices":{"a":["1.0"]},"pair":[1.0,"1.0",1.0],'
        '"wide":{"m7":"1.0"},"ratio":1.0,"any":[12e101]}'
    )
    assert ledger.validate(model) == []
    assert (ledger.PricesCodec.encode([one]), ledger.PricesCodec.validate([one])) == ('["1.0"]', [])


@pytest.mark.parametrize("text", ['{"list":[1.50],"price":"1"}', '{"list":["1.50"],"price":"1"}'])
def test_a_decimal_whose_place_does_not_say_comes_back_as_it_went_in(output, text):
    either = load(output, "either")
    model = copy.deepcopy(either.decode(text))
    assert either.encode(model) == text
    assert either.encode(either.Either(amount=model.price)) == '{"amount":1}'


@pytest.mark.parametrize("field", ["amount", "price", "any"])
@pytest.mark.parametrize("text", ["NaN", "sNaN", "-Infinity"])
def test_a_decimal_that_is_not_finite_is_refused_at_its_place(ledger, field, text):
    model = ledger.Ledger(**{field: Decimal(text)})
    assert faults(ledger, ledger.encode, model) == [(f"/{field}", "syntax")]


@pytest.mark.parametrize("count", [1, 20])
@pytest.mark.parametrize("string", ["1.0,", '"1.0]', "\\", "1e-07}", "9007199254740992.0,", "\x7f"])
def test_doubles_are_respelled_and_strings_are_not(plain, string, count):
    written = plain.encode(plain.Plain(any=[string, *[2.0] * count, string, -0.0]))
    quoted = json.dumps(string, ensure_ascii=False)
    assert written == f'{{"any":[{quoted},{"2," * count}{quoted},-0.0]}}'


@pytest.mark.parametrize(
    ("literal", "written"),
    [
        *((x, x) for x in (LONG, "1e-400", "18446744073709551617", "-9223372036854775809")),
        *((x, x) for x in ("9007199254740993e-1", "1.23456789E-320", "0.000001", "1e-7")),
        ("1e-5", "0.00001"),
        ("1E23", "1e+23"),
    ],
)
def test_no_parser_rounds(plain, literal, written):
    for before in range(8):  # Some parsers look at only a few of the bytes at first.
        model = plain.decode(f'{{"any":{" " * before}{literal}}}')
        assert plain.encode(model) == f'{{"any":{written}}}'


def test_equal_numbers_are_found_however_they_are_spelled(plain):
    others = "".join(f",{n}" for n in range(100, 120))
    for pair in ("1e23,100000000000000000000000", "1e19,10000000000000000000", "0.1,1.0e-1"):
        for text in (f'{{"distinct":[{pair}]}}', f'{{"distinct":[{pair}{others}]}}'):
            assert faults(plain, plain.decode, text) == [("/distinct", "uniqueItems")]


def test_a_parsed_float_that_may_have_been_rounded_is_refused(ledger):
    from_value = ledger.LedgerCodec.from_value
    value = {"amount": 90071992547409.93, "id": 2.0**53, "ratio": 2.0**53, "any": 2.0**53}
    assert faults(ledger, from_value, value) == [("/amount", "range"), ("/id", "range")]
    model = from_value({"amount": 19.99, "fee": Decimal("1.50"), "id": Decimal(2**53 + 1)})
    assert ledger.encode(model) == '{"amount":19.99,"fee":1.50,"id":9007199254740993}'


@pytest.mark.parametrize("literal", ["90071992547409.93", "90071992547409.94", "1e+23", LONG])
def test_plain_values_lose_no_digit(ledger, literal):
    codec, text = ledger.LedgerCodec, f'{{"amount":{literal},"price":"1.50","bytes":"QQ=="}}'
    value = codec.to_value(codec.decode(text))
    assert value == {"amount": float(literal), "price": "1.50", "bytes": "QQ=="}
    assert codec.encode(codec.from_value(value)) == text


def test_a_default_keeps_its_scale(ledger):
    assert ledger.encode(ledger.decode("{}", defaults=True)) == '{"fee":0.00}'


def test_the_decimal_context_has_no_say(ledger):
    signals = list(decimal.Context().flags)
    with decimal.localcontext(decimal.Context(prec=2, Emax=3, capitals=0, traps=signals)):
        model = ledger.decode(f'{{"amount":12345.67,"price":"1E+3","any":{LONG}}}')
        assert ledger.encode_output(ledger.decide(model).output) == '{"total":-12345670.10}'
        assert ledger.encode(model) == f'{{"amount":12345.67,"price":"1E+3","any":{LONG}}}'


def test_pydantic_carries_decimals_and_bytes_or_says_that_it_cannot(ledger):
    adapter, text = (
        pydantic.TypeAdapter(ledger.Ledger),
        '{"amount":1.5,"price":"1.50","blob":"QQ=="}',
    )
    model = adapter.validate_json(text)
    assert (model.amount, model.price, model.blob) == (Decimal("1.5"), Decimal("1.50"), b"A")
    assert adapter.dump_json(model).decode() == text
    with pytest.raises(pydantic.ValidationError, match="may have been rounded"):
        adapter.validate_json('{"amount":90071992547409.93}')
    with pytest.raises(ValueError, match="would be rounded to a float"):
        adapter.dump_json(ledger.Ledger(amount=Decimal("90071992547409.93")))


def test_the_served_schema_says_what_the_source_did(output):
    module = {}
    exec((output / "ledger" / "_json_schemas.py").read_text(), module)
    members = json.loads(module["SCHEMAS"]["Ledger"], parse_float=str)["properties"]
    for name in ("amount", "price", "id", "small", "bytes", "blob"):
        assert members[name] == LEDGER["properties"][name]
    assert members["fee"]["default"] == "0.00"


@pytest.mark.slow
def test_the_packages_pass_the_strict_checkers(output):
    assert_strictly_clean("python", output)
