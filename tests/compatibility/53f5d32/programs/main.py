"""A program that was written against the output of commit 53f5d32."""

import money
import tabs

tab = tabs.TabCodec.decode('{"total":{"cents":5},"state":"open","table":7}')
assert tab.total == money.Money(cents=5) and tab.state is tabs.TabState.OPEN
print(tabs.TabCodec.encode(tab))
try:
    money.decode('{"cents":-1}')
except money.ValidationError as refusal:
    print(refusal.errors[0].path, refusal.errors[0].keyword)
