"""Works out why a port may have refused a valid document.

It lists a document's traits. One that is in no document which the port accepted is a suspect.
"""

from collections.abc import Hashable, Iterator, Mapping

from samewise.conformance.diagnosis.acceptances import UNITS, kind_of
from samewise.conformance.diagnosis.parts import Clue, Part
from samewise.oracle.assertions import identity, is_number
from samewise.oracle.paths import Path
from samewise.oracle.text import brief
from samewise.support.json import SAFE_MAX
from samewise.support.numbers import fits_double

SOME = "refuses some valid values"
_SIZES: dict[type, tuple[str, str]] = {
    str: ("Length", "characters"),
    list: ("Items", "items"),
    dict: ("Properties", "members"),
}


def traits(found: Mapping[Path, Part]) -> Iterator[tuple[Hashable, Clue]]:
    """Each trait of a document, with the clue that would blame it. The most useful come first."""
    yield "any", Clue("refuses every valid document")
    for path, part in found.items():
        for clue in _of_part(path, part, found):
            yield (clue, clue.variant), clue
    for part in found.values():
        if not isinstance(part.value, dict):
            value = len(part.value) if isinstance(part.value, list) else identity(part.value)
            yield (part.pattern, kind_of(part.value), value), part.clue(_of_value(part))


def _of_value(part: Part) -> str:
    """The deed for a value that has no more telling trait."""
    if (field := part.exact_field) and (abs(part.value) > SAFE_MAX or not fits_double(part.value)):
        return f"refuses a valid value, too long for a double, of the {field} field"
    return SOME


def _of_part(path: Path, part: Part, found: Mapping[Path, Part]) -> Iterator[Clue]:
    value = part.value
    if path:
        yield part.clue("refuses any value")
    yield part.clue("refuses {}", "type", kind_of(value))
    if part.stating("enum") or part.stating("const"):
        keyword = "enum" if part.stating("enum") else "const"
        yield part.clue("refuses {}, which the schema lists,", keyword, brief(value))
    if isinstance(value, dict):
        declared = part.declared
        if value.keys() - {*declared} and (declared or not any((*path, k) in found for k in value)):
            yield part.clue("refuses an undeclared member")
        for name in (name for name in declared if name not in value):
            yield part.member("refuses a document that lacks the optional member", name)
    if is_number(value):
        for keyword in ("minimum", "maximum"):
            if any(site.keywords[keyword] == value for site in part.stating(keyword)):
                yield part.clue(f"refuses the {keyword} itself, {brief(value)},", keyword)
        if value <= 0:
            yield part.clue("refuses zero" if value == 0 else "refuses a negative number")
    elif type(value) in _SIZES:
        yield from _of_size(part, *_SIZES[type(value)])


def _of_size(part: Part, measure: str, unit: str) -> Iterator[Clue]:
    value = part.value
    if isinstance(value, str) and not value.isascii():
        units = len(value.encode("utf-16-le")) // 2
        if any(units > site.keywords["maxLength"] for site in part.stating("maxLength")):
            yield part.clue(UNITS, "maxLength")
    for keyword in (f"min{measure}", f"max{measure}"):
        if any(site.keywords[keyword] == len(value) for site in part.stating(keyword)):
            yield part.clue(f"refuses exactly {len(value)} {unit}", keyword)
    if not value:
        yield part.clue(f"refuses the empty value {brief(value)}")
    elif isinstance(value, str) and not value.isascii():
        yield part.clue("refuses text beyond ASCII")
