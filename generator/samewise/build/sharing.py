"""Compiles several contracts to packages that have one runtime, and import each other's types."""

import functools
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from samewise.build.linking import Links, link
from samewise.build.packages import Compiled, compiled_from, lowered
from samewise.build.renaming import as_named_in
from samewise.ir.contract import Contract
from samewise.ir.shapes import Import, TypeId
from samewise.ir.tags import lax_tags
from samewise.schema.settings import ContractSpec
from samewise.support.errors import SamewiseError
from samewise.support.garbage_collection import rare_collections
from samewise.support.recursion import deep
from samewise.targets.registry import target

Reference = Callable[[str, ContractSpec, ContractSpec | None], str]
"""How, in a language, one contract's package names another's; with None, the runtime."""


@dataclass(slots=True)
class _Group:
    """The contracts that have been lowered so far, each after those that it imports from."""

    specs: Mapping[str, ContractSpec]
    contracts: dict[str, Contract]
    links: dict[str, Links]

    def owner(self, file: Path, user: ContractSpec) -> ContractSpec | None:
        owners = [s for s in self.specs.values() if file in map(Path.resolve, s.roots)]
        return user if user in owners else next(iter(owners), None)

    def add(self, spec: ContractSpec, users: tuple[str, ...] = ()) -> None:
        if spec.name in users:
            circle = [*users[users.index(spec.name) :], spec.name]
            cause = f"with `share`, contracts cannot refer to each other: {' -> '.join(circle)}"
            fix = "list them as one contract, with schema = [FILE, FILE] in the config"
            fix += ", or pass --no-share"
            raise SamewiseError(cause, file=str(spec.roots[0]), fix=fix)
        if spec.name in self.contracts:
            return
        contract, owners = lowered(spec), {}
        for file in sorted(contract.files):
            if (owner := self.owner(file, spec)) and owner is not spec:
                self.add(owner, (*users, spec.name))
                owners[file] = self.contracts[owner.name]
        self.links[spec.name], copied = link(contract, owners, self.links)
        warnings = [*self._copies_of_unowned(spec, contract)]
        if copied:
            why = "their owner reads them with other settings, or with other copies inside"
            warnings.append(f"{spec.name}: has its own {', '.join(copied)}, since {why}")
        self.contracts[spec.name] = replace(contract, warnings=(*contract.warnings, *warnings))

    def _copies_of_unowned(self, spec: ContractSpec, contract: Contract) -> Iterator[str]:
        def declared_from(each: Contract) -> set[Path]:
            own = (d for i, d in each.types.items() if i not in self.links[each.name])
            return {definition.origin.file for definition in own if definition.origin}

        unowned = {file for file in declared_from(contract) if not self.owner(file, spec)}
        for other in self.contracts.values():
            for file in sorted(unowned & declared_from(other)):
                unowned.remove(file)
                copies = (
                    f"{other.name} and {spec.name} each have a copy of the types in {file.name}"
                )
                first = "move its schemas under `definitions`, and " * (file in contract.fragments)
                yield f"{copies}; {first}list that file as a contract to have one"


@deep
@rare_collections()
def compile_shared(
    wanted: Sequence[ContractSpec],
    peers: Sequence[ContractSpec],
    languages: Sequence[str],
    reference: Reference,
    alone: Sequence[str] = (),
) -> dict[ContractSpec, Compiled]:
    """The wanted contracts, and the peers that they import from. `alone` shares nothing."""
    group = _Group({spec.name: spec for spec in peers}, {}, {})
    for spec in wanted:
        group.add(spec)
    named = {
        (name, language): as_named_in(target(language), own, group.specs[name].package(language))
        for name, own in group.contracts.items()
        for language in languages
    }

    @functools.cache
    def tagged(name: str) -> set[TypeId]:
        return set(lax_tags(group.contracts[name].types))

    def linked(spec: ContractSpec, language: str) -> Contract:
        contract = named[spec.name, language]
        if language in alone:
            return contract
        types = dict(contract.types)
        for type_id, (name, there) in group.links[spec.name].items():
            home, path = named[name, language], reference(language, spec, group.specs[name])
            imported = Import(home.name, path, home.types[there].name, there in tagged(name))
            types[type_id] = replace(types[type_id], imported=imported)
        return replace(contract, types=types, runtime=reference(language, spec, None))

    found = {}
    for name, contract in group.contracts.items():
        spec = group.specs[name]
        compiled = compiled_from(spec, {each: linked(spec, each) for each in languages}, contract)
        homes = {home for home, _ in group.links[name].values()}
        found[spec] = replace(compiled, imports=tuple(sorted(homes)))
    return found
