"""Renames, for one language alone, the types and package that its reserved words forbid."""

from dataclasses import replace

from samewise.ir.contract import Contract
from samewise.ir.shapes import Definition, Entry, native_name
from samewise.support.identifiers import Namespace
from samewise.targets.target import Target


def as_named_in(target: Target, contract: Contract, package: str) -> Contract:
    """A reserved name gains `_`: `Box` is `Box_`."""
    names = contract.names
    natives = dict(target.native_types if contract.natives else ())
    # `UUID: {format: uuid}` is that very type.
    same = {e.name for e in contract.entries if natives.get(e.name, "") == native_name(e.shape)}
    reserved = target.reserved_types | natives.keys() - same
    space = Namespace(names | reserved)
    new = {name: space.claim(f"{name}_") for name in sorted(names & reserved)}

    def entry(old: Entry) -> Entry:
        return replace(old, name=new.get(old.name, old.name))

    def definition(old: Definition) -> Definition:
        former = old.former and new.get(old.former, old.former)
        return replace(old, name=new.get(old.name, old.name), former=former)

    decision = contract.decision
    if decision:
        decision = replace(decision, input=entry(decision.input), output=entry(decision.output))
    return replace(
        contract,
        name=f"{package}_" if package in target.reserved_packages else package,
        types={i: definition(old) for i, old in contract.types.items()},
        root=entry(contract.root),
        entries=tuple(map(entry, contract.entries)),
        by_name={name: entry(old) for name, old in contract.by_name.items()},
        decision=decision,
    )
