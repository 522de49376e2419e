"""What the rest of samewise knows of a language: its entry in the registry."""

import importlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Protocol, cast

from samewise.schema.settings import ContractSpec, Options, Settings
from samewise.support.errors import SamewiseError
from samewise.support.files import Files

if TYPE_CHECKING:
    from samewise.emit.names import Names
    from samewise.ir.contract import Contract
    from samewise.ir.http import Http

_RESERVED_TOGETHER = {"date-time", "date", "uuid"}
"""A package that holds one of these formats keeps the names for all three free."""


class Backend(Protocol):
    """The `package` module of a target's folder.

    It may also have `test_values(files)`, which gives more values to the vendored test's template.
    """

    def generate(self, contract: "Contract") -> Files:
        """The package's files, by name."""

    def names(self, contract: "Contract") -> "Names | None":
        """Its names for members and constants; None if it uses the JSON's own."""


@dataclass(frozen=True, slots=True)
class Package:
    """One contract in one language, as a port needs to know it."""

    files: Files
    entries: Mapping[str, str]
    """Each entry's type. Its codec is named after that."""
    decides: bool
    has_root: bool = True
    options: Options = ()
    stands_alone: bool = False
    """Whether it is known to import from no other contract."""
    http: "Http | None" = None


class Toolchain(Protocol):
    """The `port` module of a target's folder."""

    def missing_tools(self) -> str | None:
        """What to install before a port can be built, or None if nothing is missing."""

    def build(
        self, packages: Mapping[str, Package], unsupported: Mapping[str, str], folder: Path
    ) -> list[str]:
        """Build one program for all the packages in `folder`, and return its command."""


@dataclass(frozen=True, slots=True)
class Model:
    """A model that someone else wrote, and what it is held to."""

    language: str
    where: str
    name: str
    folder: Path = Path()
    """Where it runs."""
    contract: str | None = None
    entry: str | None = None
    judge: str | None = None

    def __str__(self) -> str:
        return f"{self.language}:{self.where}:{self.name}"


class Adapter(Protocol):
    """The `adapter` module of a target's folder."""

    def command(self, model: Model, mark: str, folder: Path) -> list[str]:
        """A program, built in `folder`, that answers for the model. `mark` starts each reply."""


@dataclass(frozen=True, slots=True)
class Publication:
    """One language's packages, as something that others can install."""

    folder: Path
    name: str | None = None
    version: str | None = None
    module: str | None = None
    """The import path of the folder, in a language whose imports need one."""
    options: Options = ()
    """Those that any of its packages has."""
    has_http: bool = False
    """Whether any of its packages has a client or a server."""


class Publisher(Protocol):
    """The `publishing` module of a target's folder."""

    def runtime_name(self, publication: Publication) -> str:
        """The package that holds the helpers, where contracts share them."""

    def runtime(self, publication: Publication) -> Files:
        """That package's files."""

    def reference(self, publication: Publication, user: Path, used: Path) -> str | None:
        """How the package in one folder imports that in another; None if it cannot."""

    def manifests(self, publication: Publication, packages: Sequence[str]) -> Files:
        """What the folder needs, besides these packages, to be built and installed."""


@dataclass(frozen=True, slots=True)
class Option:
    """A setting of one language: `LANGUAGE.NAME` in the config, and the flag `--LANGUAGE-NAME`."""

    name: str
    choices: tuple[str, ...]
    """The default first. With a `pattern`, that alone."""
    help: str
    pattern: str = ""
    """Matches the values of an option that takes text."""


@dataclass(frozen=True, slots=True)
class Target:
    """A language. It is plain data, so that `--help` loads no compiler."""

    name: str
    """As users write it, and the name of its folders under targets/ and templates/."""
    title: str
    order: int
    """Its place in lists of languages."""
    comment: str
    """What starts a line comment."""
    files: tuple[str, ...]
    """Every file that one of its packages can hold."""
    manifests: tuple[str, ...]
    """Every file that the folder of its packages can hold."""
    test: str
    """The conformance test that `vendor` adds, from the template vendor/<test>.j2."""
    reserved_types: frozenset[str]
    """What a package exports or imports, and so cannot call a type."""
    reserved_packages: frozenset[str]
    importable: frozenset[str] = frozenset()
    """Modules that a package of the same name would hide. Only this language avoids them."""
    native_types: tuple[tuple[str, str], ...] = ()
    """The types that a package exports for the formats that it holds, each with its format."""
    options: tuple[Option, ...] = ()
    retired_options: tuple[str, ...] = ()
    """Options that a stored config or lock may have, and that no longer mean anything."""
    default: bool = False
    """Whether it is generated when no language is named. The default languages use the same
    names, so each avoids the words of all. Any other language's words bind only itself."""
    in_process: bool = False
    """Whether samewise can run its packages itself, through the folder's `loading` module."""
    adapts: bool = True
    """Whether it can hold someone else's model to a contract, through an `adapter` module."""
    type_files: str = ""
    """The extension of its files, where each type has one. Those name themselves on line 2."""
    reserved_pattern: str = "(?!)"
    """Matches further names that a type cannot have."""
    plain_names: bool = False
    """Whether its types' names must be short, in ASCII, and differ in more than letter case."""
    test_hook: tuple[str, str] | None = None
    """A file of the package, and what to add to it so that the language's tools find the test."""
    http_types: frozenset[str] = frozenset()
    """What a package with a client or server also exports, and so cannot call a type."""
    channel_types: frozenset[str] = frozenset()
    """What a package with channels also exports, and so cannot call a type."""
    port_runtime: str = ""
    """How a package names a runtime beside it, where a port of many should compile only that."""

    def native_types_in(self, contract: "Contract") -> dict[str, str]:
        """Those of `native_types` whose names this contract's own types must avoid."""
        held = {name.removesuffix("-text") for name in contract.natives}
        held |= {"decimal"} if contract.has_decimals else set()
        held |= _RESERVED_TOGETHER if held & _RESERVED_TOGETHER else set()
        return {name: format_ for name, format_ in self.native_types if format_ in held}

    def package(self, spec: ContractSpec) -> str:
        """The name of a contract's package in this language."""
        return self.allowed(spec.package(self.name))

    def allowed(self, name: str) -> str:
        """A package's name, with `_` if that is reserved."""
        return f"{name}_" if name in self.reserved_packages or name in self.importable else name

    def chosen(self, settings: Settings) -> Options:
        """Its options that are not at their defaults, each by its name in the config."""
        given = dict(settings.options)
        defaults = {f"{self.name}.{each.name}": each.choices[0] for each in self.options}
        return tuple((k, given[k]) for k, usual in defaults.items() if given.get(k, usual) != usual)

    @property
    def backend(self) -> Backend:
        """The module that generates its packages."""
        return cast(Backend, self._module("package"))

    @property
    def toolchain(self) -> Toolchain:
        """The module that builds its packages into a port."""
        return cast(Toolchain, self._module("port"))

    @property
    def adapter(self) -> Adapter:
        """The module that runs someone else's model. A language with none raises SamewiseError."""
        if not self.adapts:
            fix = "wrap it in a port, and name that with --port"
            raise SamewiseError(f"a model in {self.title} cannot be run as it is", fix=fix)
        return cast(Adapter, self._module("adapter"))

    @property
    def publisher(self) -> Publisher:
        """The module that makes its packages importable and installable."""
        return cast(Publisher, self._module("publishing"))

    def load(self, name: str, files: Files) -> ModuleType:
        """Imports a package from its text, for a language that runs `in_process`."""
        return cast(ModuleType, self._module("loading").import_package(name, files))

    def load_server(self, name: str, files: Files) -> ModuleType:
        """Imports the server of a package from its text, for a language that runs `in_process`."""
        return cast(ModuleType, self._module("loading").import_server(name, files))

    def _module(self, name: str) -> ModuleType:
        return importlib.import_module(f"samewise.targets.{self.name}.{name}")
