"""An enum's values, with what the schema says of each and the names that it gives them."""

from samewise.ir import checks as c
from samewise.ir import shapes as s
from samewise.ir.checks import Value
from samewise.ir.facts import Conjunction
from samewise.lower.shapes.drafts import doc_of
from samewise.lower.shapes.reduction import Reducer
from samewise.schema.nodes import KNOWN_VALUES
from samewise.support.identifiers import words

_NAME_LISTS = ("x-enum-varnames", "x-enumNames")
_MOST_TITLE_WORDS = 5


def enum_of(
    reducer: Reducer, tops: Conjunction, base: s.Scalar, values: tuple[Value, ...]
) -> s.Enum:
    """An enum of these values, with the descriptions and names that the schemas give them."""
    docs, labels, written = dict[Value, s.Doc](), dict[Value, str](), reducer.table.written
    for top in tops:
        for part in reducer.spread(top, base.kinds):
            lists = (a.values for a in reducer.facts.assertions(part) if isinstance(a, c.Among))
            for listed in lists:
                if len(listed) == 1 and part != top:
                    docs[listed[0]], title = doc_of(reducer, [part]), written(part, "title")
                    if isinstance(title, str) and len(words(title)) <= _MOST_TITLE_WORDS:
                        labels[listed[0]] = title
            for keyword in _NAME_LISTS:
                names, listing = written(part, keyword), written(part, "enum")
                listing = listing or written(part, KNOWN_VALUES)
                if isinstance(names, list) and isinstance(listing, list):
                    # A list of another length cannot be matched up with the values.
                    pairs = zip(listing, names, strict=True) if len(names) == len(listing) else ()
                    labels |= {Value.of(c.whole(v)): n for v, n in pairs if isinstance(n, str)}
    return s.Enum(
        base,
        tuple((value, docs.get(value, s.Doc())) for value in values),
        tuple((value, labels[value]) for value in values if labels.get(value, "").strip()),
    )
