"""Uses a generated package as its vendor would. It prints "ok" if all is as documented."""

import gc
import math
import typing

import order


def faults(action):
    try:
        action()
    except order.ValidationError as error:
        return [(e.path, e.keyword) for e in error.errors]
    return []


plain = order.decode('{"id": 9007199254740993, "other": [1]}')
assert plain == order.Order(id=9007199254740993, extras={"other": [1]})
assert plain.note is order.UNSET

filled = order.decode(b'{"id": 1}', defaults=True)
assert (filled.note, filled.size, filled.box) == ("none", None, order.Box(walls=4))

paid = order.Order(id=1, price=2.0**53, note=None, pay=order.OrderPayCard(last4="1234"))
assert order.encode(paid) == (
    '{"id":1,"price":9.007199254740992e+15,"note":null,"pay":{"by":"card","last4":"1234"}}'
)
assert order.validate(paid) == []
(broken,) = order.validate(order.Order(id=1, note="x"))
assert (broken.keyword, broken.id, broken.message) == (
    "x-invariants",
    "priced",
    "a note needs a price",
)
(missed,) = order.validate(order.Order(id=1, pay=order.OrderPayCard(last4="1")))
assert missed.message.endswith(
    "breaks the option for its tag; /last4 must have at least 4 characters"
)

assert faults(lambda: order.encode(order.Order(id=1, price=math.nan))) == [("/price", "syntax")]
assert faults(lambda: order.decode('{"id": 1}', max_bytes=8)) == [("", "limit")]
for count, ending in ((1, "[type] (truncated)"), (2, "[minimum]")):
    try:
        order.decode('{"id": "a", "price": -1}', max_errors=count)
        raise AssertionError("it was accepted")
    except order.ValidationError as refusal:
        assert (len(refusal.errors), refusal.truncated) == (count, count == 1)
        assert str(refusal).endswith(ending)
assert faults(lambda: order.BoxCodec.from_value({"walls": "4"})) == [("/walls", "type")]
assert order.BoxCodec.to_value(order.BoxCodec.decode('{"walls": 3.0}')) == {"walls": 3}
assert typing.get_type_hints(order.Order)["box"] == order.Box | None
assert faults(lambda: order.decode(" " * 100_000)) == [("", "syntax")] and gc.isenabled()
print("ok")
