"""Finds the messages that no tag tells apart, and the names that then decide between them.

As with an `anyOf`, a record is the message that declares most of it, and of equals the first.
"""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from samewise.ir.contract import Contract
from samewise.ir.descriptors import Variant
from samewise.lower.channels.parts import Parts


def with_names(
    variants: Sequence[Variant], payload_tag: str, header_tag: str, parts: Parts
) -> list[Variant]:
    """The variants. One that has a rival lists the names that not all such messages declare."""

    def needed_tags(variant: Variant) -> tuple[bool, bool]:
        headers = variant.headers.entry if variant.headers else ""
        return (
            bool(variant.payload_tags) and parts.requires(variant.payload.entry, payload_tag),
            bool(variant.header_tags) and parts.requires(headers, header_tag),
        )

    needs = [*map(needed_tags, variants)]
    tags = [(variant.payload_tags, variant.header_tags) for variant in variants]

    def are_apart(one: int, other: int) -> bool:
        facts = zip(tags[one], tags[other], needs[one], needs[other], strict=True)
        return any(x and y and {*x}.isdisjoint(y) and (a or b) for x, y, a, b in facts)

    indexes = range(len(variants))
    declared = {
        one: _declared(variants[one], parts)
        for one in indexes
        if any(other != one and not are_apart(one, other) for other in indexes)
    }
    common = set.intersection(*declared.values()) if declared else set()
    return [
        replace(variant, names=tuple(sorted(declared.get(index, common) - common)))
        for index, variant in enumerate(variants)
    ]


def with_twins(variants: Sequence[Variant], parts: Parts) -> list[Variant]:
    """The variants. One that nothing tells from an earlier one has that one's name."""
    if len(variants) < 2:
        return list(variants)
    first: dict[Hashable, str] = {}
    found = []
    for each in variants:
        entries = each.payload.entry, each.headers.entry if each.headers else "", each.key.entry
        traits = each.payload.form, each.is_bare, each.payload_tags, each.header_tags
        name = first.setdefault((*map(parts.meaning, entries), *traits), each.name)
        found.append(each if name == each.name else replace(each, twin=name))
    return found


def told_of_twins(contract: Contract) -> Contract:
    """The contract, with a warning that counts such messages and a note for each."""
    notes = [
        f"channel {channel.key} {variant.name} is decoded as {variant.twin}"
        for channel in contract.descriptors
        for variant in channel.variants
        if variant.twin
    ]
    if not notes:
        return contract
    count = "1 message is" if len(notes) == 1 else f"{len(notes)} messages are"
    warning = (
        f"{contract.name}: {count} decoded as an earlier one of the same channel, "
        "since nothing that is read tells them apart (see --verbose)"
    )
    return replace(
        contract, warnings=(*contract.warnings, warning), notes=(*contract.notes, *notes)
    )


def _declared(variant: Variant, parts: Parts) -> set[str]:
    members = parts.declared(variant.payload.entry) if variant.payload.form == "json" else ()
    return {*members, *(name for name, _ in (variant.headers.declared if variant.headers else ()))}
