"""Finds the members of a schema that look like constraints, and that its dialect does not read."""

import difflib
import functools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from samewise.schema.dialects import DIALECTS, Dialect
from samewise.schema.subschemas import DEFINITIONS
from samewise.support.identifiers import word_set

TYPES = ("null", "boolean", "integer", "number", "string", "array", "object")
_OF_ANY_DRAFT = frozenset[str]().union(*(dialect.keywords for dialect in DIALECTS.values()))
_OURS = word_set("x-invariants x-decision x-extensible-enum")
_ANNOTATIONS = word_set(
    "$schema $id $anchor $dynamicAnchor $recursiveAnchor $vocabulary $comment title description "
    "default deprecated readOnly writeOnly examples contentEncoding contentMediaType contentSchema"
)
_HARMLESS = word_set("id example nullable discriminator xml externalDocs x-name")
"""Keywords of draft 4, of OpenAPI and of ours, which are no misspelling in any other dialect."""
ASSERTING = _OF_ANY_DRAFT | _OURS | frozenset(DEFINITIONS)
"""The keywords that assert or define something, in some draft or for samewise."""
KNOWN = ASSERTING | _ANNOTATIONS | _HARMLESS
_NEVER_UNREAD = (_ANNOTATIONS | _HARMLESS) - _OF_ANY_DRAFT - {"nullable"}

_SPELLINGS = {
    word.lower(): word for word in sorted(KNOWN) if not word.startswith("x-") and len(word) > 3
}
_SHORT_FORMS = {"min": "minimum", "max": "maximum", "regex": "pattern", "unique": "uniqueItems"}
_DRAFT_3, _AJV = "draft 3 and earlier", "ajv's extensions"
_KUBERNETES, _JTD = "Kubernetes", "JSON Type Definition"
_ELSEWHERE: dict[str, tuple[str, str]] = {
    "extends": (_DRAFT_3, "write it as `allOf`"),
    "disallow": (_DRAFT_3, "write it as `not`"),
    "divisibleBy": (_DRAFT_3, "write it as `multipleOf`"),
    "maxDecimal": (_DRAFT_3, "write it as `multipleOf`"),
    "requires": (_DRAFT_3, "write it as `dependencies`"),
    "x-kubernetes-validations": (_KUBERNETES, "write its rules as `x-invariants`"),
    "x-kubernetes-int-or-string": (_KUBERNETES, "add an `anyOf` of integer and string"),
    "x-kubernetes-list-type": (_KUBERNETES, "add `uniqueItems`, or a rule in `x-invariants`"),
    "x-kubernetes-embedded-resource": (_KUBERNETES, "require `apiVersion` and `kind`"),
    "optionalProperties": (_JTD, "move its members to `properties`"),
    "elements": (_JTD, "write it as `items`"),
    "bsonType": ("MongoDB", "write it as `type`"),
    "propertyDependencies": ("a proposed draft", "write it as `if` and `then`"),
    **dict.fromkeys(
        word_set(
            "formatMinimum formatMaximum formatExclusiveMinimum formatExclusiveMaximum range "
            "exclusiveRange regexp uniqueItemProperties allRequired anyRequired oneRequired "
            "patternRequired prohibited deepProperties deepRequired selectCases $merge $patch"
        ),
        (_AJV, "write it with standard keywords, or as a rule in `x-invariants`"),
    ),
    # Tools that convert a schema to an older OpenAPI keep what that lacks under such names.
    **{
        f"x-{keyword}": ("converted OpenAPI documents", f"write it as `{keyword}`")
        for keyword in _OF_ANY_DRAFT - {"type", "format", "$ref", "required", "enum"}
    },
}
"""Keywords that carry a constraint for other tools: whose they are, and what to write for us."""
_NO_CONSTRAINT = (("x-kubernetes-list-type", "atomic"),)


@dataclass(frozen=True, slots=True)
class Unread:
    """A member of a schema that has no effect, although its author surely meant it to have one."""

    keyword: str
    cause: str
    fix: str
    constrains: bool = True
    """Whether it would change verdicts, as against being a misspelt annotation."""


@functools.cache
def near_miss(word: str) -> str | None:
    """The known keyword that this unknown one is probably a misspelling of."""
    if word in KNOWN:
        return None
    if word.lower().startswith("x-"):
        return next(iter(difflib.get_close_matches(word.lower(), sorted(_OURS), 1, 0.9)), None)
    plain = word.lower().replace("_", "").replace("-", "").strip()
    swapped = (known for known in _SPELLINGS if sorted(known) == sorted(plain))
    close = [*swapped, *difflib.get_close_matches(plain, _SPELLINGS, 1, 0.85)]
    return _SHORT_FORMS.get(plain) or (_SPELLINGS[close[0]] if close else None)


def unread(schema: dict[str, Any], dialect: Dialect) -> Iterator[Unread]:
    """What to warn of among one schema's own members."""
    is_bare = "$ref" in schema and dialect.ref_stands_alone
    for keyword, argument in schema.items():
        if keyword in _NEVER_UNREAD or (keyword in dialect.keywords and not is_bare):
            continue
        name, ignored = dialect.title, f"`{keyword}` is not enforced"
        if keyword in dialect.keywords:
            if keyword not in ("$ref", "type", "format"):
                cause = f"{ignored}: {name} ignores what stands beside a `$ref`"
                yield Unread(keyword, cause, "put the `$ref` inside an `allOf`")
        elif keyword in _OF_ANY_DRAFT:
            drafts = [each.name for each in DIALECTS.values() if keyword in each.keywords]
            if dialect.name not in drafts:  # Otherwise a metaschema has turned it off on purpose.
                fix = "move to OpenAPI 3.1" if str(dialect.openapi) < "3.1" else None
                fix = fix or f"set `$schema` to a draft that has it, such as {drafts[0]}"
                yield Unread(keyword, f"{ignored}: it means nothing in {name}", fix)
        elif keyword in ("nullable", "x-nullable"):
            if argument is True and keyword != nullable_keyword(dialect):
                fix = "write x-nullable" if dialect.openapi == "2.0" else 'add "null" to `type`'
                fix = "write nullable" if dialect.openapi == "3.0" else fix
                cause = f"`{keyword}` means nothing in {name}, so it admits no null"
                yield Unread(keyword, cause, f"{fix}, or pass --nullable (nullable = true)")
        elif keyword in _ELSEWHERE:
            owner, fix = _ELSEWHERE[keyword]
            if argument is not False and (keyword, argument) not in _NO_CONSTRAINT:
                yield Unread(keyword, f"{ignored}: it is a constraint of {owner}", fix)
        elif meant := near_miss(keyword):
            cause = f"`{keyword}` is no keyword, and is ignored"
            yield Unread(keyword, cause, f"did you mean `{meant}`?", meant in ASSERTING)


def nullable_keyword(dialect: Dialect) -> str | None:
    """The keyword by which the dialect itself admits null, if it has one."""
    return {"2.0": "x-nullable", "3.0": "nullable"}.get(str(dialect.openapi))
