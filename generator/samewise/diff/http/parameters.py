"""Pairs the parameters of two versions of an operation, and compares each pair."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from samewise.diff import schemas
from samewise.diff.classes import ChangeClass
from samewise.diff.compatibility import Both
from samewise.diff.http import styles
from samewise.diff.http.exchange import Exchange, WireValue
from samewise.diff.http.parts import compare_parts, note_style
from samewise.diff.schemas import Schema
from samewise.ir.checks import Kind
from samewise.ir.media_types import URLENCODED
from samewise.ir.operations import Media, Operation, Parameter
from samewise.oracle.text import brief

TEMPLATE = re.compile(r"\{([^{}]*)\}")
_OF_A_PLAIN_RECORD = {"$ref", "type", "properties", "required"}

_Key = tuple[str, str | int]
"""What identifies a parameter on the wire: its place, and its name or position there."""


@dataclass(frozen=True, slots=True)
class _Slot:
    """A parameter with its schema."""

    parameter: Parameter
    schema: Schema
    value: WireValue

    @property
    def words(self) -> str:
        return f"the {self.parameter.group} parameter {brief(self.parameter.name)}"

    @property
    def is_spread(self) -> bool:
        """Whether its members are written as parameters of their own, without its name."""
        way = self.parameter.written_as
        if isinstance(way, Media):
            return self.parameter.group == "querystring" and way.parsed.essence == URLENCODED
        is_exploded = way.explode and way.style in ("form", "cookie")
        return is_exploded and styles.kinds_of(self.value) == Kind.OBJECT


def compare_parameters(exchange: Exchange) -> None:
    """Records how an operation's parameters changed, and queues their schemas."""
    was, now, versions = exchange.was, exchange.now, exchange.gathered.versions
    if not (was.parameters or now.parameters):
        return
    names = [
        v.contract.service.entries.get((o, "params", ""))
        for v, o in ((versions.old, was), (versions.new, now))
    ]
    if any(o.parameters and not name for o, name in zip((was, now), names, strict=True)):
        return  # `only` has left them out.
    declared = Both(_slots(exchange, was, names[0]), _slots(exchange, now, names[1]))
    before, after = _with_members_paired(declared)
    _compare_order(exchange)
    for key, old in before.items():
        if old.parameter.is_set_elsewhere:
            continue
        if key in after:
            _compare(exchange, Both(old, after[key]))
        else:
            _note_gone(exchange, old, [new for key, new in after.items() if key not in before])
    # The new parameters are compared under their old names, which are the same on the wire.
    renamed = {k: before[k].parameter.name for k in after if k in before}
    is_as_written = after.keys() == declared.new.keys() and all(
        name == after[key].parameter.name and not _is_ignored_change(before[key], after[key])
        for key, name in renamed.items()
    )
    is_old_as_written = before.keys() == declared.old.keys()
    both = Both(
        schemas.of_entry(names[0]) if names[0] and is_old_as_written else _whole(was, before, {}),
        schemas.of_entry(names[1]) if names[1] and is_as_written else _whole(now, after, renamed),
    )
    exchange.compare(str(names[1] or names[0]), both, groups=2 if exchange.old_writes else 1)


def _slots(exchange: Exchange, operation: Operation, entry: str | None) -> dict[_Key, _Slot]:
    value_of = exchange.old_value if operation is exchange.was else exchange.new_value
    positions = TEMPLATE.findall(operation.path)
    found: dict[_Key, _Slot] = {}
    for parameter in operation.parameters:
        group, name = parameter.group, parameter.name
        schema = schemas.member(schemas.of_entry(str(entry)), group.removesuffix("string"))
        key: _Key = group, name.lower() if group == "header" else name
        if group == "querystring":
            key = group, ""
        else:
            schema = schemas.member(schema, name)
        if group == "path" and name in positions:
            key = group, positions.index(name)
        found[key] = _Slot(parameter, schema, value_of(schema))
    return found


def _with_members_paired(
    slots: Both[dict[_Key, _Slot]],
) -> tuple[dict[_Key, _Slot], dict[_Key, _Slot]]:
    """The old and new parameters, with exploded objects paired or split into members.

    This lets a removed parameter match a member of a new exploded object, or the reverse.
    """
    before, after = dict(slots.old), dict(slots.new)
    if before.keys() <= after.keys():
        return before, after
    gone = [key for key, slot in before.items() if key not in after and slot.is_spread]
    fresh = [key for key, slot in after.items() if key not in before and slot.is_spread]
    if len(gone) == len(fresh) == 1 and gone[0][0] == fresh[0][0]:
        after[gone[0]] = after.pop(fresh[0])
        return before, after
    for own, keys in ((before, gone), (after, fresh)):
        for key in keys:
            if members := dict(_members(own[key])):
                del own[key]
                own |= members
    return before, after


def _members(slot: _Slot) -> Iterator[tuple[_Key, _Slot]]:
    """The members of a spread object as parameters, if its schema says no more than they would."""
    outline, whole = slot.value.outline, slot.parameter
    parts = outline.parts(slot.value.schemas)
    is_plain = all(part.keywords.keys() <= _OF_A_PLAIN_RECORD for part in parts)
    if not is_plain or sum("properties" in part.keywords for part in parts) != 1:
        return
    required = {key for part in parts for key in part.keywords.get("required", ())}
    for name, nodes in outline.members(parts).items():
        way = whole.written_as
        if isinstance(way, Media):
            encoding = dict(way.parts.by_name).get(name)
            way = (encoding and encoding.serialization) or styles.FORM
        own = replace(
            whole, name=name, required=whole.required and name in required, written_as=way
        )
        own = replace(own, group="query") if whole.group == "querystring" else own
        yield (
            (own.group, name),
            _Slot(own, schemas.member(slot.schema, name), WireValue(outline, nodes)),
        )


def _compare_order(exchange: Exchange) -> None:
    """Records path parameters that swap positions, which breaks, or are only renamed."""
    before, after = TEMPLATE.findall(exchange.was.path), TEMPLATE.findall(exchange.now.path)
    changed = [(old, new) for old, new in zip(before, after, strict=False) if old != new]
    if any(old in after and new in before for old, new in changed):
        words = f"had its path parameters in the order {', '.join(before)}"
        exchange.note("parameter-moved", exchange.now.place, words)
        return
    for old, new in changed:
        _note_renamed(exchange, "path", old, new)


def _note_renamed(exchange: Exchange, group: str, old: str, new: str) -> None:
    words = f"calls its {group} parameter {brief(old)} {brief(new)}"
    now = exchange.now
    exchange.gathered.note("parameter-renamed", now, now.place, words, ChangeClass.API)


def _compare(exchange: Exchange, slots: Both[_Slot]) -> None:
    old, new = slots.old.parameter, slots.new.parameter
    if old.name != new.name and old.group != "path":
        _note_renamed(exchange, old.group, old.name, new.name)
    ways, values = Both(old.written_as, new.written_as), Both(slots.old.value, slots.new.value)
    if not styles.is_written_alike(ways, old.group, values):
        note_style(exchange, "parameter-restyled", new.place, slots.new.words, ways)
    elif isinstance(ways.old, Media) and isinstance(ways.new, Media) and ways.new.parsed.has_parts:
        compare_parts(exchange, Both(ways.old, ways.new), values)
    written, read = (not isinstance(w, Media) and w.allow_empty for w in exchange.by_role(ways))
    if written and not read and old.group == "query":
        words = (
            f"{'no longer' if exchange.old_writes else 'now'} allows {slots.new.words} to be empty"
        )
        exchange.note("parameter-restyled", new.place, words)


def _note_gone(exchange: Exchange, slot: _Slot, fresh: list[_Slot]) -> None:
    old, others = slot.parameter, [each.parameter for each in fresh]
    if moved := [p for p in others if p.group != old.group and p.name.lower() == old.name.lower()]:
        words = f"moves {slot.words} to the {moved[0].group}"
        exchange.note("parameter-moved", moved[0].place, words)
    elif exchange.old_writes:  # What the API may leave out, it may also stop sending.
        alike = [p for p in others if (p.group, p.schema.value) == (old.group, old.schema.value)]
        hint = f", which is likely renamed to {brief(alike[0].name)}" if alike else ""
        exchange.note("parameter-removed", old.place, f"no longer takes {slot.words}{hint}")


def _is_ignored_change(old: _Slot, new: _Slot) -> bool:
    """Whether this is a header that OpenAPI 3 says to ignore, and its schema changed."""
    return _is_ignored(new.parameter) and old.parameter.schema.value != new.parameter.schema.value


def _is_ignored(parameter: Parameter) -> bool:
    return parameter.is_set_elsewhere and not parameter.required


def _whole(operation: Operation, slots: dict[_Key, _Slot], names: dict[_Key, str]) -> Schema:
    """A schema like that of a `params` entry, with some parameters under other names."""
    place = operation.place.get("parameters")
    # It always declares a group, since an object that declares nothing may have any member.
    groups: dict[str, Schema] = {"path": schemas.made({"type": "object"}, place)}
    required = []
    for group in dict.fromkeys(key[0] for key in slots):
        own = {
            names.get(key, slot.parameter.name): slot
            for key, slot in slots.items()
            if key[0] == group and not _is_ignored(slot.parameter)
        }
        needed = [name for name, slot in own.items() if slot.parameter.required]
        members = {name: slot.schema for name, slot in own.items()}
        if group == "querystring":
            groups["query"] = slots[group, ""].schema
        elif members:
            groups[group] = schemas.record(members, needed, place)
        required += [group.removesuffix("string")] if needed else []
    return schemas.record(groups, required, place if slots else operation.place)
