"""Renames, for one language alone, the types and package that its reserved words forbid."""

import itertools
import re
from dataclasses import replace

from samewise.ir.contract import Contract
from samewise.ir.shapes import Definition, Entry, Scalar, Shape
from samewise.support.identifiers import exported, in_ascii, pascal
from samewise.targets.target import Target

_LONGEST = 120
"""File systems allow 255 bytes, and a compiler adds to a type's name."""


def _renamed(target: Target, names: set[str], reserved: frozenset[str]) -> dict[str, str]:
    def plain(name: str) -> str:
        if not target.plain_names:
            return name
        return (name if name.isascii() else exported(pascal(in_ascii(name))))[:_LONGEST]

    def key(name: str) -> str:
        return re.sub("_(?=[^_])", "", name).lower() if target.plain_names else name

    def is_free(name: str) -> bool:
        return key(name) not in taken and not re.fullmatch(target.reserved_pattern, name)

    taken, waiting, new = {*map(key, reserved)}, [], {}
    for name in sorted(names, key=lambda name: (name.swapcase(), name)):
        if plain(name) == name and is_free(name):
            taken.add(key(name))
        else:
            waiting.append(name)
    for name in sorted(waiting):
        stem = plain(name)
        wishes = itertools.chain([stem, f"{stem}_"], (f"{stem}_{n}" for n in itertools.count(2)))
        new[name] = next(filter(is_free, wishes))
        taken.add(key(new[name]))
    return new


def _format_of(shape: Shape) -> str | None:
    return shape.name.removesuffix("-text") if isinstance(shape, Scalar) else None


def as_named_in(target: Target, contract: Contract, package: str) -> Contract:
    """A reserved name gains `_`: `Box` is `Box_`."""
    names = contract.names
    natives = target.native_types_in(contract)
    # `UUID: {format: uuid}` is that very type.
    same = {e.name for e in contract.entries if natives.get(e.name, "") == _format_of(e.shape)}
    reserved = target.reserved_types | natives.keys() - same
    reserved |= target.http_types if contract.http else frozenset()
    reserved |= target.channel_types if contract.descriptors else frozenset()
    new = _renamed(target, names, reserved)

    def entry(old: Entry) -> Entry:
        return replace(old, name=new.get(old.name, old.name))

    def definition(old: Definition) -> Definition:
        return replace(old, name=new.get(old.name, old.name))

    decision = contract.decision
    if decision:
        decision = replace(decision, input=entry(decision.input), output=entry(decision.output))
    return replace(
        contract,
        name=target.allowed(package),
        types={i: definition(old) for i, old in contract.types.items()},
        root=entry(contract.root),
        entries=tuple(map(entry, contract.entries)),
        by_name={name: entry(old) for name, old in contract.by_name.items()},
        decision=decision,
    )
