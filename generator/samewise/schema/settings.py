"""The choices that change what a schema means. The compiler and the oracle both follow them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, Self

from samewise.support.errors import SamewiseError

DialectName = Literal["2020-12", "2019-09", "7", "6", "4"]

Options = tuple[tuple[str, str], ...]
Compat = Literal["backward", "forward", "full"]
_DEFAULTS: Mapping[str, tuple[object, object]] = {
    "native": (False, True),
    "formats": ("annotate", "assert"),
    "index_signatures": (True, False),
    "share": (False, True),
    "implied_types": (False, "openapi"),
}
"""Each setting in editions 1 and 2. An edition is this table, and nothing else."""
_BY_EDITION: Any = None

_OF_VERDICTS = (
    "dialect", "formats", "integers", "implied_types", "native", "nullable", "numbers", "reader",
    "http",
)  # fmt: skip
"""The settings that can change what a document's verdict or round trip is."""

RETIRED = ("aliases", "any_component_root")
"""Keys that a stored config or lock may have, and that no longer mean anything."""

NATIVE_FORMATS = ("date-time", "date", "uuid", "byte", "decimal")
HTTP_PARTS = ("client", "server")


@dataclass(frozen=True, slots=True)
class Settings:
    """How to read a contract's schemas. What is left out takes its default from `edition`."""

    ref_maps: tuple[tuple[str, Path], ...] = ()
    """URI prefixes, each with the folder that holds its documents."""
    dialect: DialectName = "2020-12"
    """The dialect of a root schema that has no `$schema`."""
    formats: Literal["annotate", "assert"] = _BY_EDITION
    integers: Literal["safe", "int64"] = "safe"
    implied_types: bool | Literal["openapi"] = _BY_EDITION
    """Read `properties` as `type: object` and `items` as `type: array` where no type is given."""
    strict: bool = False
    """Refuse the slips in an OpenAPI document that would otherwise be repaired."""
    only: tuple[str, ...] = ()
    """Globs of the entries, operation ids and `tag:NAME`s to keep. With none, all are kept."""
    neighbours: tuple[Path, ...] = field(default=(), compare=False, repr=False)
    """Other schema files of the same run, which a reference may name by their `$id`."""
    edition: Literal[1, 2] = field(default=1, compare=False)
    native: bool | Sequence[str] = _BY_EDITION
    """Check the strings of these formats, and give them types of their own. True is all five."""
    index_signatures: bool = _BY_EDITION
    """Let a record's type admit keys that it does not declare, where a language can."""
    share: bool = _BY_EDITION
    """Let a project's contracts have one runtime, and import each other's types."""
    reader: Literal["strict", "tolerant"] = "strict"
    """A tolerant one keeps new enum values, new tags, and members that closed objects lack."""
    defaulted: frozenset[str] = field(default=frozenset(), compare=False, repr=False)
    """The settings that nobody has chosen, and so follow the edition."""
    options: Options = ()
    """Settings of single languages, named as in the config. The last of one name wins."""
    nullable: bool = False
    """Let `nullable: true` admit null in every dialect, as it does in OpenAPI 3.0."""
    numbers: Literal["auto", "decimal", "double"] = "auto"
    """Which number fields are decimals: those whose schema asks for it, all of them, or none."""
    http: Sequence[str] = ()
    """The parts that an API's package has besides its models: `client`, `server`, or both."""

    def __post_init__(self) -> None:
        if self.edition not in (1, 2):
            raise SamewiseError(f"there is no edition {self.edition!r}", fix="use 1 or 2")
        if self.numbers not in ("auto", "decimal", "double"):
            fix = "use auto, decimal or double"
            raise SamewiseError(f"`numbers` cannot be {self.numbers!r}", fix=fix)
        if isinstance(self.http, str) or not {*self.http} <= {*HTTP_PARTS}:
            fix = "give a list of client, server, or both"
            raise SamewiseError(f"`http` cannot be {self.http!r}", fix=fix)
        object.__setattr__(self, "http", tuple(part for part in HTTP_PARTS if part in self.http))
        unset = {name for name in _DEFAULTS if getattr(self, name) is _BY_EDITION}
        for name in unset:
            object.__setattr__(self, name, _DEFAULTS[name][self.edition - 1])
        object.__setattr__(self, "defaulted", self.defaulted | unset)
        if not isinstance(self.native, bool):
            object.__setattr__(self, "native", _native_formats(self.native))

    def choose(self, **given: Any) -> Self:
        """These settings with more on top. A new edition changes only what was never chosen."""
        left: dict[str, Any] = dict.fromkeys(self.defaulted - given.keys(), _BY_EDITION)
        return replace(self, **left, **given, defaulted=frozenset())

    def recorded(self, edition: Literal[1, 2] = 1) -> dict[str, Any]:
        """Those that bear on verdicts and are not an edition's defaults, for a suite to store."""
        usual, own = Settings(edition=edition), {name: getattr(self, name) for name in _OF_VERDICTS}
        return {name: value for name, value in own.items() if value != getattr(usual, name)}

    def beside(self, recorded: Mapping[str, Any]) -> Self:
        """These settings, with what a suite file has stored in place of their defaults."""
        known = (name for name in _OF_VERDICTS if name in recorded and name not in self.recorded())
        return self.choose(**{name: recorded[name] for name in known})

    def checks_format(self, keywords: Mapping[str, Any]) -> bool:
        """Whether the `format` among one subschema's keywords is an assertion."""
        is_native = self.is_native(keywords.get("format")) and "string" in keywords.get("type", ())
        return self.formats == "assert" or is_native

    def checks_encoding(self, keywords: Mapping[str, Any], written: Mapping[str, Any]) -> bool:
        """Whether one subschema's `contentEncoding` is an assertion, as it is for native bytes."""
        is_base64 = str(written.get("contentEncoding")).lower() == "base64"
        return is_base64 and self.is_native("byte") and "string" in keywords.get("type", ())

    def is_native(self, name: object) -> bool:
        """Whether the strings of a format get a type of their own."""
        return name in (NATIVE_FORMATS if self.native is True else self.native or ())


def _native_formats(names: object) -> bool | tuple[str, ...]:
    """The list in its usual order, or a boolean where it has all the formats or none."""
    if not isinstance(names, list | tuple | set | frozenset):
        fix = f"give true, false, or a list of any of {', '.join(NATIVE_FORMATS)}"
        raise SamewiseError(f"`native` cannot be {names!r}", fix=fix)
    for name in names:
        if name not in NATIVE_FORMATS:
            fix = f"name one at a time, from {', '.join(NATIVE_FORMATS)}"
            raise SamewiseError(f"the format {name!r} has no native type", fix=fix)
    listed = tuple(name for name in NATIVE_FORMATS if name in names)
    return listed if 0 < len(listed) < len(NATIVE_FORMATS) else bool(listed)


@dataclass(frozen=True, slots=True)
class ContractSpec:
    """What one contract is made from."""

    name: str
    roots: tuple[Path, ...]
    """Schema files that share one package. The first gives the root type."""
    settings: Settings = Settings()
    names: tuple[tuple[str, str], ...] = ()
    """References from the first root, each with the `x-name` to give its target."""
    packages: tuple[tuple[str, str], ...] = ()
    """Languages, each with the package's name there where it is not the contract's."""
    templates: Path | None = None
    """A folder of templates that replace ours."""
    compat: Compat | None = None
    """What `diff` asks of a change."""

    def package(self, language: str) -> str:
        """The name of the contract's package in a language, before reserved words are avoided."""
        return dict(self.packages).get(language, self.name)
