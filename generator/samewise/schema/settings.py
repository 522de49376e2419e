"""The choices that change what a schema means. The compiler and the oracle both follow them."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

DialectName = Literal["2020-12", "2019-09", "7", "6", "4"]


@dataclass(frozen=True, slots=True)
class Settings:
    """How to read a contract's schemas."""

    ref_maps: tuple[tuple[str, Path], ...] = ()
    """URI prefixes, each with the folder that holds its documents."""
    dialect: DialectName = "2020-12"
    """The dialect of a root schema that has no `$schema`."""
    formats: Literal["annotate", "assert"] = "annotate"
    integers: Literal["safe", "int64"] = "safe"
    implied_types: bool = False
    """Read `properties` as `type: object` and `items` as `type: array` where no type is given."""
    strict: bool = False
    """Refuse the slips in an OpenAPI document that would otherwise be repaired."""
    only: tuple[str, ...] = ()
    """Globs of the entries, operation ids and `tag:NAME`s to keep. With none, all are kept."""
    neighbours: tuple[Path, ...] = field(default=(), compare=False, repr=False)
    """Other schema files of the same run, which a reference may name by their `$id`."""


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

    def package(self, language: str) -> str:
        return dict(self.packages).get(language, self.name)
