"""What each draft of JSON Schema calls a keyword."""

from dataclasses import dataclass
from typing import Any

import referencing.jsonschema as specifications
from referencing import Specification

from samewise.schema.settings import DialectName


@dataclass(frozen=True, slots=True)
class Dialect:
    """A draft of JSON Schema, and the keywords that mean something in it."""

    name: DialectName
    uri: str
    specification: Specification[Any]
    keywords: frozenset[str]
    """The keywords that assert or apply something. The rest are annotations."""
    asserts_formats: bool = False
    """Whether a custom metaschema turned on the format-assertion vocabulary."""
    openapi: str | None = None
    """The OpenAPI version, from "2.0" to "3.2", whose own keywords are read too."""
    asyncapi: str | None = None
    """For a schema in an AsyncAPI document, its version, such as "3.0". Its `schemaFormat` may
    give it an OpenAPI version as well."""

    @property
    def is_of_api(self) -> bool:
        """Whether its schemas are Schema Objects, which are translated to plain JSON Schema."""
        return bool(self.openapi or self.asyncapi)

    @property
    def title(self) -> str:
        """What messages call it, such as "OpenAPI 3.0" or "draft 7"."""
        return f"OpenAPI {self.openapi}" if self.openapi else f"draft {self.name}"

    @property
    def ref_stands_alone(self) -> bool:
        """Up to draft 7, the keywords beside a `$ref` mean nothing."""
        return self.name in ("4", "6", "7")


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_VALIDATION = _words(
    "type enum multipleOf maximum exclusiveMaximum minimum exclusiveMinimum maxLength minLength"
    " pattern maxItems minItems uniqueItems maxProperties minProperties required"
)
_APPLICATORS = _words(
    "items properties patternProperties additionalProperties allOf anyOf oneOf not"
)
_DRAFT4 = _VALIDATION | _APPLICATORS | _words("$ref additionalItems dependencies format")
_DRAFT6 = _DRAFT4 | _words("const contains propertyNames")
_LATER_VALIDATION = _VALIDATION | _words("const maxContains minContains dependentRequired")
# Both later metaschemas still describe `dependencies`, so it keeps its meaning there.
_LATER_APPLICATORS = _APPLICATORS | _words(
    "contains propertyNames if then else dependentSchemas dependencies"
)
_UNEVALUATED = _words("unevaluatedItems unevaluatedProperties")

VOCABULARIES: dict[str, frozenset[str]] = {
    f"https://json-schema.org/draft/{name}": keywords
    for name, keywords in {
        "2019-09/vocab/core": _words("$ref $recursiveRef"),
        "2019-09/vocab/applicator": _LATER_APPLICATORS | _UNEVALUATED | {"additionalItems"},
        "2019-09/vocab/validation": _LATER_VALIDATION,
        "2019-09/vocab/format": _words("format"),
        "2019-09/vocab/meta-data": _words(""),
        "2019-09/vocab/content": _words(""),
        "2020-12/vocab/core": _words("$ref $dynamicRef"),
        "2020-12/vocab/applicator": _LATER_APPLICATORS | {"prefixItems"},
        "2020-12/vocab/unevaluated": _UNEVALUATED,
        "2020-12/vocab/validation": _LATER_VALIDATION,
        "2020-12/vocab/format-annotation": _words("format"),
        "2020-12/vocab/format-assertion": _words("format"),
        "2020-12/vocab/meta-data": _words(""),
        "2020-12/vocab/content": _words(""),
    }.items()
}


def _modern(name: DialectName, specification: Specification[Any]) -> Dialect:
    keywords = frozenset().union(*(words for uri, words in VOCABULARIES.items() if name in uri))
    return Dialect(name, f"https://json-schema.org/draft/{name}/schema", specification, keywords)


def _legacy(name: DialectName, specification: Specification[Any], words: frozenset[str]) -> Dialect:
    return Dialect(name, f"http://json-schema.org/draft-0{name}/schema", specification, words)


DIALECTS: dict[DialectName, Dialect] = {
    "2020-12": _modern("2020-12", specifications.DRAFT202012),
    "2019-09": _modern("2019-09", specifications.DRAFT201909),
    "7": _legacy("7", specifications.DRAFT7, _DRAFT6 | _words("if then else")),
    "6": _legacy("6", specifications.DRAFT6, _DRAFT6),
    "4": _legacy("4", specifications.DRAFT4, _DRAFT4),
}


def standard_dialect(uri: str) -> Dialect | None:
    """The draft that a `$schema` names. People write either scheme, with or without the `#`."""
    address = uri.rstrip("#").partition("://")[2]
    return next((d for d in DIALECTS.values() if d.uri.partition("://")[2] == address), None)
