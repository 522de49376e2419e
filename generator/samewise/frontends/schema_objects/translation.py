"""Turns a Schema Object into plain JSON Schema, and leaves the user's own as it is."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

from samewise.frontends import nullable
from samewise.frontends.implied_types import with_implied_type
from samewise.frontends.schema_objects import slips
from samewise.frontends.schema_objects.slips import DROP, Fault, Slip
from samewise.schema.dialects import DIALECTS, Dialect
from samewise.schema.keywords import KNOWN, near_miss, nullable_keyword
from samewise.schema.nodes import Derived, Place
from samewise.schema.recognition import is_no_schema, is_surely_schema
from samewise.schema.settings import Settings
from samewise.schema.subschemas import DEFINITIONS, DIRECT, HOLDING
from samewise.support.errors import SamewiseError
from samewise.support.json import join_pointer

_LISTS = ("allOf", "anyOf", "oneOf", "prefixItems")
_OF_DATA = ("enum", "required", "examples", "description")
_BOUNDS = (("minimum", "exclusiveMinimum", max), ("maximum", "exclusiveMaximum", min))


class Borrowed(Derived):
    """A reference of ours to one of the members that a `$ref` in `properties` stands for."""

    __slots__ = ()


@dataclass(slots=True)
class Findings:
    """All that is wrong with an API's schemas, so that one run reports it."""

    strict: bool
    warnings: list[str]
    unenforced: list[str]
    warn_of_unread: Callable[[Place, dict[str, Any], Dialect], None]
    faults: list[SamewiseError] = field(default_factory=list)

    def slip(self, place: Place, cause: str, fix: str) -> None:
        """Notes a mistake that has been repaired: a warning, or a fault under `strict`."""
        self.report(place.error(cause, fix))

    def report(self, slip: SamewiseError, *, constrains: bool = False) -> None:
        """As `slip`. `constrains` says that what is passed over would have changed verdicts."""
        if self.strict:
            self.faults.append(slip)
        else:
            self.warnings.append(str(slip))
            self.unenforced += [str(slip)] if constrains else []

    def warn(self, place: Place, cause: str, fix: str) -> None:
        self.warnings.append(str(place.error(cause, fix)))

    def raise_any(self) -> None:
        """Raises all the faults found so far as one error, in the order of their lines."""
        faults, self.faults = self.faults, []
        if faults:
            raise SamewiseError.of_all(sorted(faults, key=lambda e: (e.file, e.line)))


@dataclass(frozen=True, slots=True)
class Translator:
    """Translates the schemas of one dialect."""

    dialect: Dialect
    findings: Findings
    settings: Settings
    peek: Callable[[Place], Place | None]
    """Gives the place that a reference leads to, if there is one."""

    @property
    def _is_old(self) -> bool:
        return self.dialect.openapi in ("2.0", "3.0")

    def schema(self, place: Place, *, is_property: bool = False) -> Derived | bool:
        """The Schema Object at a place as plain JSON Schema, with its slips repaired."""
        written = place.value
        if isinstance(written, bool):
            return written
        if written in (None, [], "true", "false"):
            meant = "false" if written == "false" else "{}"
            self.findings.slip(place, "this is not a schema", f"write {meant}")
            return written != "false" and Derived(place.pointer, {})
        if not isinstance(written, dict):
            self.findings.faults.append(place.error("this is not a schema", "write an object"))
            return True
        schema = Derived(place.pointer, {})
        marks = nullable.KEYWORDS if self.settings.nullable else (nullable_keyword(self.dialect),)
        is_marked = any(map(written.get, marks))
        is_bare = "$ref" in written and self.dialect.ref_stands_alone and not is_marked
        read = (*marks, *(() if is_bare else ["$ref"]))
        others = dict(written)
        for word in read:
            others.pop(word, None)
        self.findings.warn_of_unread(place, others, self.dialect)
        if self.dialect.asyncapi:
            self._warn_of_stray_schema(place)
        for keyword, value in written.items():
            if keyword == "required" and value in (True, False) and type(value) is bool:
                fix = "list the name in the object's `required`" if value else "leave it out"
                fix = fix if is_property else "leave it out"
                self.findings.slip(place.get(keyword), "`required` takes a list of names", fix)
            elif is_bare and keyword in self.dialect.keywords and keyword != "$ref":
                continue
            elif (value := self._keyword(place, keyword, value)) is not DROP:
                schema[keyword] = value
        if "properties" in schema and not is_bare:
            self._gather_required(place, schema)
        if "exclusiveMinimum" in schema or "exclusiveMaximum" in schema:
            self._settle_bounds(place, schema)
        if "example" in schema:
            schema["examples"] = [schema["example"], *schema.get("examples", ())]
        is_implied = self.settings.implied_types
        if is_implied is True or (is_implied and self.dialect.openapi):
            schema.update(with_implied_type(schema))
        return self._settle_null(place, schema, marks)

    def _warn_of_stray_schema(self, place: Place) -> None:
        """A table of members, or a whole message, is a schema that accepts everything."""
        for key, value in place.value.items():
            is_unknown = not (key in KNOWN or key.startswith("x-") or near_miss(key))
            if is_unknown and is_surely_schema(value):
                fix = "write it under `properties`"
                if key in ("payload", "headers") and is_no_schema(place.value):
                    fix += f", or if this is a message, refer to its `{key}`"
                cause = f"`{key}` is no keyword, so the schema under it is not enforced"
                self.findings.report(place.get(key).error(cause, fix), constrains=True)
                return

    def _keyword(self, holder: Place, keyword: str, value: Any) -> Any:
        is_active = keyword in self.dialect.keywords or keyword in DEFINITIONS
        if not is_active and keyword in DIALECTS["2020-12"].keywords and self._is_old:
            return value
        if keyword == "id" and self._is_old and holder.pointer:
            return DROP  # Draft 4 would take it for an identifier.
        is_data = keyword in _OF_DATA and type(value) is dict
        if is_data and (target := self._referred(holder.get(keyword))):
            value = target.value
        try:
            if value is None and (is_active or keyword in slips.FORMS) and keyword != "const":
                raise Slip(f"`{keyword}` is null")
            if keyword in slips.FORMS:
                slips.FORMS[keyword](value)
                if value == [] and keyword == "required" and self._is_old:
                    raise Slip("`required` is empty")
            elif is_active and keyword in HOLDING:
                return self._subschemas(holder.get(keyword), keyword)
            elif keyword == "schemaFormat" and self.dialect.asyncapi and "schema" in holder.value:
                fix = "move this to components.schemas, and refer to it"
                raise Fault("a schema in a format of its own cannot stand inside another", fix)
            elif keyword == "discriminator":
                return self._discriminator(value)
        except Slip as slip:
            self.findings.slip(holder.get(keyword), slip.cause, slip.fix)
            return slip.meant
        except Fault as fault:
            self.findings.faults.append(holder.get(keyword).error(fault.cause, fault.fix))
            return DROP
        return value

    def _subschemas(self, place: Place, keyword: str) -> Any:
        value = place.value
        if value == [] and keyword != "not":
            raise Slip(f"`{keyword}` is an empty list")
        if keyword not in DIRECT:
            if not isinstance(value, dict):
                raise Fault(f"`{keyword}` takes an object of schemas")
            found = self._borrowed(place) if keyword == "properties" and "$ref" in value else None
            keys = (key for key in value if found is None or key != "$ref")
            return (found or {}) | dict(self._member(place.get(k), keyword, k) for k in keys)
        may_be_list = keyword in _LISTS or (keyword == "items" and self.dialect.name != "2020-12")
        if isinstance(value, list) and may_be_list:
            return [self.schema(place.get(index)) for index in range(len(value))]
        if isinstance(value, list) and keyword == "items":
            raise Fault("`items` takes one schema", "use prefixItems for a tuple, or else anyOf")
        if keyword in _LISTS:
            raise Fault(f"`{keyword}` takes a list of schemas")
        return self.schema(place)

    def _referred(self, place: Place) -> Place | None:
        """What a `$ref` leads to that stands where no schema does, as many tools let it."""
        if target := self.peek(place.get("$ref")):
            cause = "a `$ref` means nothing here in JSON Schema, and is read as what it leads to"
            self.findings.slip(place.get("$ref"), cause, "write that out, or refer to a schema")
        return target

    def _borrowed(self, place: Place) -> dict[str, Any] | None:
        """The members that a `$ref` among `properties` leads to: a schema's, or a table of them."""
        target = self.peek(place.get("$ref"))
        if target is None or not isinstance(target.value, dict):
            return None
        address, _, pointer = place.value["$ref"].partition("#")
        steps = ["properties"] if isinstance(target.get("properties").value, dict) else []
        members = target.get(*steps).value
        if not all(isinstance(member, dict | bool) for member in members.values()):
            return None
        self._referred(place)
        return {
            key: Borrowed(
                join_pointer(place.pointer, key),
                {"$ref": f"{address}#{pointer}{quote(join_pointer('', *steps, key))}"},
            )
            for key in members
        }

    def _member(self, place: Place, keyword: str, key: str) -> tuple[str, Any]:
        if keyword == "dependencies" and isinstance(place.value, list):
            slips.FORMS["dependentRequired"]({key: place.value})
            return key, place.value
        try:
            if keyword == "patternProperties":
                slips.pattern(key)
        except Slip as slip:
            self.findings.slip(place, slip.cause, slip.fix)
            key = slip.meant
        return key, self.schema(place, is_property=keyword == "properties")

    def _discriminator(self, value: Any) -> Any:
        if isinstance(value, str):
            if self.dialect.openapi != "2.0" and not self.dialect.asyncapi:
                raise Slip("this is Swagger's spelling", {"propertyName": value})
            return {"propertyName": value}
        mapping = (value.get("mapping") or {}) if isinstance(value, dict) else None
        has_key = mapping is not None and isinstance(value.get("propertyName"), str)
        if not (has_key and isinstance(mapping, dict) and all(map(_is_target, mapping.values()))):
            raise Fault("a discriminator needs a propertyName, and any mapping is of text to text")
        if any(isinstance(target, dict) for target in mapping.values()):
            # Pydantic writes this for a union within a union. That branch's checks judge its tag.
            named = {k: t.get("$ref") if isinstance(t, dict) else t for k, t in mapping.items()}
            meant = value | {"mapping": {tag: name for tag, name in named.items() if name}}
            raise Slip("a mapping holds references, not schemas", meant)
        return value

    def _gather_required(self, place: Place, schema: Derived) -> None:
        members = place.value["properties"]
        marked = [k for k, m in members.items() if type(m) is dict and m.get("required") is True]
        if marked:
            schema["required"] = list(dict.fromkeys([*schema.get("required", ()), *marked]))

    def _settle_bounds(self, place: Place, schema: Derived) -> None:
        """Draft 4 marks a bound as exclusive, where later drafts give a second bound."""
        for bound, exclusive, tighter in _BOUNDS:
            if exclusive not in schema:
                continue
            value, marks = schema[exclusive], self.dialect.name == "4"
            if isinstance(value, bool) == marks and (not marks or bound in schema):
                continue
            del schema[exclusive]
            fix = "leave it out"
            if value is True and bound in schema:
                schema[exclusive] = schema.pop(bound)
                fix = f"write `{exclusive}: {schema[exclusive]}` in place of both"
            elif type(value) is not bool and value == tighter(value, schema.get(bound, value)):
                schema |= {bound: value, exclusive: True}
                fix = f"write `{bound}: {value}` and `{exclusive}: true`"
            cause = f"this is not how {self.dialect.title} writes an exclusive bound"
            self.findings.slip(place.get(exclusive), cause, fix)

    def _settle_null(self, place: Place, schema: Derived, marks: tuple[str | None, ...]) -> Derived:
        is_stated = False
        for mark in marks:
            is_stated = bool(mark and schema.pop(mark, False)) or is_stated
        if not is_stated:
            return schema
        if None not in schema.get("enum", [None]):
            cause = "this enum lacks null, so null is refused although it is nullable"
            self.findings.warn(place.get("enum"), cause, "add null to the enum")
        return nullable.admitting_null(schema)


def _is_target(target: Any) -> bool:
    """Whether a mapping's value is a reference, in text or in a `$ref`, or is an inner union."""
    if isinstance(target, dict):
        return isinstance(target["$ref"], str) if "$ref" in target else "oneOf" in target
    return isinstance(target, str)
