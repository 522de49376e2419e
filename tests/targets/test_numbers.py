"""Every language reads, writes and works out numbers as Python's `decimal` does.

The ports are asked directly, so that the text which they write is compared byte for byte.
"""

import decimal
import json
import random
import struct
from decimal import Decimal

import pytest

from toolkit import EACH, LANGUAGES, require, samewise, write_json

UNROUNDED = decimal.Context(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX, Emin=decimal.MIN_EMIN)
DECIMAL = {"type": "number", "format": "decimal"}
TEXT = {"type": "string", "format": "decimal"}
HOLDERS = {
    "decimal": DECIMAL,
    "text": TEXT,
    "any": {},
    "double": {"type": "number"},
    "rounded": {"type": "number", "format": "double"},
    "int64": {"type": "integer", "format": "int64"},
    "uint64": {"type": "integer", "format": "uint64"},
    "integer": {"type": "integer"},
    "cents": {"type": "number", "multipleOf": 0.01},
    "sevenths": DECIMAL | {"multipleOf": 0.7},
    "capped": DECIMAL | {"minimum": -0.1, "exclusiveMaximum": 100},
}
WIDTHS = {
    "int64": (-(2**63), 2**63 - 1),
    "uint64": (0, 2**64 - 1),
    "integer": (1 - 2**53, 2**53 - 1),
}
RESULTS = {
    "sum": ("self.a + self.b", TEXT),
    "difference": ("self.a - self.b", TEXT),
    "product": ("self.a * self.b", TEXT),
    "negative": ("-self.a", TEXT),
    "total": ("[self.a, self.b, self.a].sum()", TEXT),
    "scaled": ("self.a * self.n + 0.10", TEXT),
    "less": ("self.a < self.b", {"type": "boolean"}),
    "same": ("self.a == self.b", {"type": "boolean"}),
    "among": ("self.a in [self.b]", {"type": "boolean"}),
    "nearest": ("double(self.a)", {"type": "number"}),
}


def literal(rng):
    """1 to 40 digits, which are often few, zeros or nines, since those are where the edges are."""
    alphabet = rng.choice(["0123456789", "0123456789", "09", "0000000001", "9999999990"])
    digits = "".join(rng.choices(alphabet, k=rng.choice([rng.randint(1, 40), rng.randint(14, 20)])))
    cut = rng.choice([len(digits), rng.randint(0, len(digits)), max(len(digits) - 2, 0)])
    text = (digits[:cut].lstrip("0") or "0") + (f".{digits[cut:]}" if digits[cut:] else "")
    exponent = rng.choice("eE") + rng.choice(["", "+", "-"]) + str(rng.randint(0, 40))
    return rng.choice(["", "", "-"]) + text + (exponent if rng.random() < 0.2 else "")


def as_javascript(double):
    """By the steps of ECMA-262's Number::toString, but with an exponent from 2^53 up."""
    if double == 0:
        return "-0.0" if str(double) == "-0.0" else "0"
    sign, digits, exponent = Decimal(repr(double)).normalize().as_tuple()
    digits, point, sign = "".join(map(str, digits)), len(digits) + exponent, "-" * sign
    if point <= -6 or abs(double) >= 2**53:
        return f"{sign}{digits[0]}{'.' * (len(digits) > 1)}{digits[1:]}e{point - 1:+}"
    if point <= 0:
        return f"{sign}0.{'0' * -point}{digits}"
    return sign + digits[:point].ljust(point, "0") + "." * (exponent < 0) + digits[point:]


def held(holder, text):
    """The text that comes back from a field, or else the keywords that refuse the literal."""
    value, nearest = Decimal(text), float(text) if text != "-0" else 0.0
    fits = value == Decimal(repr(nearest))
    if holder in WIDTHS:
        least, most = WIDTHS[holder]
        faults = {"type": value != value.to_integral_value()}
        if holder != "integer" or not faults["type"]:  # An asserted format is one of the checks.
            faults["range"] = not least <= value <= most
        return {keyword for keyword, is_found in faults.items() if is_found} or str(int(value))
    if holder == "any":
        is_whole = text.lstrip("-").isdigit()
        return str(int(text)) if is_whole else as_javascript(nearest) if fits else text
    if holder in ("double", "rounded"):
        may_round = holder == "rounded" or value.copy_abs() < 10**13 or "e" in text.lower()
        return as_javascript(nearest) if fits or may_round else {"range"}
    if "multipleOf" in HOLDERS[holder]:
        is_multiple = not UNROUNDED.remainder(value, Decimal(str(HOLDERS[holder]["multipleOf"])))
        return text if is_multiple else {"multipleOf"}
    if holder == "capped" and not Decimal("-0.1") <= value < 100:
        return {"minimum" if value < 0 else "exclusiveMaximum"}
    return f'"{text}"' if holder == "text" else text


def written(value):
    """A computed decimal: written out, with no sign on a zero, unless its exponent is large."""
    value = value if value else value.copy_abs()
    sign, digits, exponent = value.as_tuple()
    coefficient = "-" * sign + "".join(map(str, digits))
    return f"{value:f}" if abs(exponent) <= 100 else f"{coefficient}e{exponent}"


def ask(language, schema, requests, folder):
    require(language)
    lines = [{"op": "hello", "protocol": 1}, *({"contract": "it", **each} for each in requests)]
    stdin = "".join(json.dumps({"id": n, **line}) + "\n" for n, line in enumerate(lines))
    path = write_json(folder / "it.json", schema)
    done = samewise("port", language, path, "--edition=2", stdin=stdin)
    assert done.status == 0, done.err[-4000:]
    replies = [json.loads(line) for line in done.out.splitlines()[1:]]
    assert len(replies) == len(requests)
    return replies


def assert_held(language, folder, batches):
    """Each batch is a holder and its literals. One that is to be refused is sent among few."""
    properties = {name: {"type": "array", "items": item} for name, item in HOLDERS.items()}
    documents = []
    for holder, literals in batches:
        results = [(f'"{x}"' if holder == "text" else x, held(holder, x)) for x in literals]
        kept = [result for result in results if isinstance(result[1], str)]
        faulty = [result for result in results if not isinstance(result[1], str)]
        # A field's width is looked at only once the checks have passed.
        wide = [result for result in faulty if result[1] == {"range"}]
        # A document with one literal cannot lean on another's to be read with care.
        groups = [kept[:1], kept[1:]]
        for alike in (wide, [result for result in faulty if result not in wide]):
            groups += [alike[:1], *(alike[n : n + 40] for n in range(1, len(alike), 40))]
        documents += ((holder, group) for group in groups if group)
    texts = (f'{{"{name}":[{",".join(x for x, _ in group)}]}}' for name, group in documents)
    requests = [{"op": "roundtrip", "text": text} for text in texts]
    replies = ask(language, {"type": "object", "properties": properties}, requests, folder)
    for (name, group), reply in zip(documents, replies, strict=True):
        if isinstance(group[0][1], str):
            assert reply["valid"], (name, reply, group)
            found = reply["text"].removeprefix(f'{{"{name}":[').removesuffix("]}").split(",")
        else:
            errors = reply.get("errors", ())
            paths = (f"/{name}/{index}" for index in range(len(group)))
            found = [{e["keyword"] for e in errors if e["path"] == path} for path in paths]
        for (text, expected), actual in zip(group, found, strict=True):
            assert actual == expected, f"{text} as {name}"


def random_batches(count):
    rng = random.Random(23)
    for _ in range(count // 50):
        literals = [literal(rng) for _ in range(50)]
        yield from ((holder, literals) for holder in HOLDERS)


def random_doubles(rng, count):
    doubles = (struct.unpack("d", rng.randbytes(8))[0] for _ in range(count))
    powers = (2.0**power for power in range(-1074, 1024))
    near = (rng.random() * 10 ** rng.randint(-9, 23) for _ in range(count))
    edges = (1e-7, 1e-6, 1e21, 1e22, 1e23, 2e23, 10000000.5, 2.0**53 - 1, 5e-324, -0.0, 100.0)
    return [repr(x) for x in (*edges, *doubles, *powers, *near) if abs(x) < float("inf")]


@pytest.mark.parametrize("language", EACH)
def test_random_literals_and_doubles(tmp_path, language):
    doubles = random_doubles(random.Random(5), 2000)
    batches = [*random_batches(2000), ("double", doubles), ("any", doubles)]
    assert_held(language, tmp_path, batches)


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_hundred_thousand_literals(tmp_path, language):
    assert_held(language, tmp_path, random_batches(100_000))


def worked_out(a, b, n):
    add, multiply = UNROUNDED.add, UNROUNDED.multiply
    exact = {
        "sum": add(a, b),
        "difference": UNROUNDED.subtract(a, b),
        "product": multiply(a, b),
        "negative": a.copy_negate(),
        "total": add(add(a, b), a),
        "scaled": add(multiply(a, n), Decimal("0.10")),
    }
    others = {"less": a < b, "same": a == b, "among": a == b, "nearest": float(a)}
    return {name: written(value) for name, value in exact.items()} | others


@pytest.mark.parametrize("language", EACH)
def test_each_decimal_type_agrees_with_pythons(tmp_path, language):
    rng, cases = random.Random(7), []
    for _ in range(3000):
        a = literal(rng)
        respelled = f"{Decimal(a):f}" + ("00" if Decimal(a).as_tuple().exponent < 0 else ".0")
        b = rng.choice([literal(rng), literal(rng), respelled, f"{rng.randint(0, 99)}e-150"])
        cases.append((a, b, rng.choice([0, -1, 3, 2**63 - 1, -(2**63)])))
    output = {"type": "object", "properties": {name: kind for name, (_, kind) in RESULTS.items()}}
    then = {name: rule for name, (rule, _) in RESULTS.items()}
    schema = {
        "type": "object",
        "required": ["a", "b", "n"],
        "properties": {"a": DECIMAL, "b": TEXT, "n": HOLDERS["int64"]},
        "x-decision": {"output": output, "cases": [{"id": "all", "then": then}]},
    }
    requests = [{"op": "decide", "text": f'{{"a":{a},"b":"{b}","n":{n}}}'} for a, b, n in cases]
    for (a, b, n), reply in zip(cases, ask(language, schema, requests, tmp_path), strict=True):
        found = reply["decision"]["output"]
        assert found == worked_out(Decimal(a), Decimal(b), n), (a, b, n)
