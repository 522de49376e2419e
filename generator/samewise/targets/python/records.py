"""Writes the reader of a record: its fields, then its extras, then its invariants."""

import re
from dataclasses import replace
from typing import Any

from samewise.codegen.residual_checks import Pending, pending_of
from samewise.ir import checks as c
from samewise.ir import shapes as s
from samewise.ir.checks import ALWAYS, Assertion, Kind
from samewise.targets.python.names import EXTRAS, absent, is_wide
from samewise.targets.text import Lines, quoted


class RecordReader:
    def __init__(self, readers: Any, type_id: s.TypeId, record: s.Record) -> None:
        self.readers, self.type_id, self.record = readers, type_id, record
        self.lang, self.names = readers.lang, readers.names.fields(type_id)
        self.fields = [field for field in record.fields if field.guard is None]

    def lines(self) -> Lines:
        name, wide = self.readers.types[self.type_id].name, is_wide(self.record)
        on_object, on_extras = self._unread(by_table=wide)
        lines = [*self.readers.require("v", Kind.OBJECT, on_object), f"m = new(models.{name})"]
        reading, others, any_others = self._by_table(name) if wide else self._one_by_one()
        if self.record.extras is None:
            reading += [f"if {any_others or others}:", "    raise Mismatch"]
        else:
            reading += self._extras(self.record.extras, others, any_others, on_extras)
        lines += ["x: Any"] * self.lang.uses(reading, "x") + reading
        for function, rule in self.readers.invariants.get(self.type_id, ()):
            lines.append(f"hold(rules.{function}, m, v, {quoted(rule.id)}, {quoted(rule.message)})")
        return [*lines, "return m"]

    def _unread(self, *, by_table: bool) -> tuple[list[Assertion], Pending]:
        """What reading the fields does not enforce: of the object, and of its other members."""
        keys = {field.key for field in self.fields}
        fetched = {field.key for field in self.fields if field.required and not by_table}
        on_object: list[Assertion] = []
        on_extras: list[Assertion] = []
        for assertion in self.record.assertions:
            if isinstance(assertion, c.Members):
                named = tuple(pair for pair in assertion.named if pair[0] not in keys)
                on_extras.append(replace(assertion, named=named))
            elif not (isinstance(assertion, c.Required) and fetched.issuperset(assertion.keys)):
                on_object.append(assertion)
        return on_object, tuple(on_extras)

    def _one_by_one(self) -> tuple[Lines, str, str]:
        """The lines, then expressions for the other members and for a quick test of any."""
        lang, lines = self.lang, list[str]()
        count = str(sum(field.required for field in self.fields))
        if not all(field.required for field in self.fields):
            lines, count = [f"n = {count}"], "n"
        for field in self.fields:
            read = self._store(field, f"v[{quoted(field.key)}]", pending_of(field.checks))
            present = lang.has("v", field.key)
            lines += (
                read
                if field.required
                else lang.when(present, [*read, "n += 1"], self._unset(field))
            )
        if not self.fields:
            return lines, "dict(v)", "v"
        listed = lang.is_string_among("k", [field.key for field in self.fields], known=True)
        return lines, f"{{k: item for k, item in v.items() if {listed.no}}}", f"len(v) > {count}"

    def _by_table(self, name: str) -> tuple[Lines, str, str]:
        rows = []
        for field in self.fields:
            reader = self.readers.reader(field.shape, pending_of(field.checks))
            row = f"{quoted(self.names[field.key])}, {self._plain_type(field)}, {reader}"
            rows.append(f"    {quoted(field.key)}: ({row}),")
        table = self.lang.space.claim(self.lang.function_name("fields", name).upper())
        self.readers.tables.append("\n".join([f"{table}: Fields = {{", *rows, "}"]))
        return [], f"read_fields(m, v, {table})", ""

    def _plain_type(self, field: s.Field) -> str:
        """The type whose every value is valid for the field, and is its own model."""
        for kind, name in ((Kind.STRING, "str"), (Kind.BOOLEAN, "bool")):
            valid = all(kind in self.readers.facts.certain(check) for check in field.checks)
            if valid and self._keeps(field.shape, kind):
                return name
        return "None"

    def _keeps(self, shape: s.Shape, kind: Kind) -> bool:
        match s.body_of(self.readers.types, shape) or shape:
            case s.Nullable(item) | s.Alias(item):
                return self._keeps(item, kind)
            case s.Union(arms):
                return all(self._keeps(arm.shape, kind) for arm in arms if kind in arm.kinds)
            case body:
                return isinstance(body, s.Scalar | s.AnyValue)

    def _store(self, field: s.Field, member: str, pending: Pending) -> Lines:
        lines = self.readers.store(field.shape, pending, "x", f"m.{self.names[field.key]} =")
        if len(lines) == 1 and (once := re.fullmatch(r"(\S+ = \w+\()x\)", lines[0])):
            return [f"{once[1]}{member})"]
        return [f"x = {member}", *lines]

    def _unset(self, field: s.Field) -> Lines:
        return [] if is_wide(self.record) else [f"m.{self.names[field.key]} = {absent(field)}"]

    def _extras(self, shape: s.Shape, others: str, any_others: str, pending: Pending) -> Lines:
        lang, readers, lines = self.lang, self.readers, list[str]()
        guarded = [field for field in self.record.fields if field.guard is not None]
        if guarded:  # Each is judged with the extras before it is taken out of them.
            binding = [a for a in pending if any(c.below(a))]
            lines, pending = readers.require("others", Kind.OBJECT, binding, Kind.OBJECT), ()
        for field in guarded:
            key = quoted(field.key)
            fits = readers.checks.passes(field.guard or ALWAYS, f"v[{key}]")
            read = self._store(field, f"others.pop({key})", ())
            lines += lang.when(
                lang.every([lang.has("others", field.key), fits]), read, self._unset(field)
            )
        lines += readers.store(s.MapOf(shape), pending, "others", f"m.{EXTRAS} =", Kind.OBJECT)
        if lines == [f"m.{EXTRAS} = others"]:
            return [f"m.{EXTRAS} = {others}{f' if {any_others} else {{}}' if any_others else ''}"]
        fetch = [f"others: Any = {others}"]
        without = [
            *(line for field in guarded for line in self._unset(field)),
            f"m.{EXTRAS} = {{}}",
        ]
        if any_others:
            return list(lang.when(lang.test(any_others), fetch + lines, without))
        return [*fetch, *lang.when(lang.test("others"), lines, without)]
