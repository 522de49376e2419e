"""Short ways to write the schemas that the tests of samples use."""

from decimal import Decimal
from json import loads

from samewise.oracle.text import write

TEXT, WHOLE, NUMBER, FLAG = ({"type": t} for t in ("string", "integer", "number", "boolean"))
CENTS = NUMBER | {"multipleOf": 0.01}
MOMENT, DAY = TEXT | {"format": "date-time"}, TEXT | {"format": "date"}


def record(*rules, optional=(), **members):
    """An object with these invariants, which requires each member that is not `optional`."""
    required = [name for name in members if name not in optional]
    invariants = [{"id": f"rule-{n}", "rule": rule} for n, rule in enumerate(rules)]
    schema = {"type": "object", "required": required, "properties": members}
    return schema | ({"x-invariants": invariants} if rules else {})


def list_of(items, **more):
    return {"type": "array", "items": items, **more}


def with_decimals(document):
    """The document as a reader of its text has it, with each fraction a Decimal."""
    return loads(write(document), parse_float=Decimal)
