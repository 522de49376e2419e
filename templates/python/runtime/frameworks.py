"""Lets pydantic, and so FastAPI, validate with our checks and write with our encoder."""

import functools
import importlib
import json
import re
import sys
from collections.abc import Iterator, Mapping
from enum import Enum
from types import FrameType, UnionType
from typing import Any, get_args, get_origin

from .filters import filtered, is_model, part_of
from .numbers import LONG_FLOATS, Exact, fits_double
from .values import ValidationError, Violation, clipped, pointer


# @helper _root_causes
def _root_causes(errors: list[Violation]) -> Iterator[Violation]:
    for error in errors:
        yield from _root_causes(error.causes) if error.causes else [error]


# @helper _for_pydantic
def _for_pydantic(core: Any, name: str, errors: list[Violation], document: Any) -> Any:
    """No error has an `input`, which FastAPI would send back, secrets and all."""
    details = []
    for cause in _root_causes(errors):
        value, place = document, list[str | int]()
        for text in cause.path.split("/")[1:]:
            key = text.replace("~1", "/").replace("~0", "~")
            place.append(int(key) if isinstance(value, list | tuple) else key)
            value = part_of(value, place[-1])[0]
        kind = core.PydanticCustomError(cause.id or cause.keyword, cause.message)
        details.append({"type": kind, "loc": tuple(place), "input": None})
    return core.ValidationError.from_exception_data(name, details)


# @helper callers
def callers() -> Iterator[FrameType]:
    """The frames above the function that loops over this, the nearest first."""
    frame: FrameType | None = sys._getframe(2)
    while frame:
        yield frame
        frame = frame.f_back


# @helper _is_parameter
def _is_parameter(info: Any) -> bool:
    """Whether a string is the text of a parameter, and so may stand for a number.

    FastAPI does not say so of a list's items, nor at all in its older versions.
    """
    names = (frame.f_code.co_name for frame in callers())
    return info.mode == "string" or "request_params_to_args" in names


# @helper _SCALAR_LITERAL
_SCALAR_LITERAL = r"true|false|-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?"


# @helper _validated
def _validated(codec: Any, value: Any, info: Any) -> Any:
    try:
        return codec.from_value(value)
    except ValidationError as error:
        is_literal = type(value) is str and re.fullmatch(_SCALAR_LITERAL, value)
        if not (is_literal and _is_parameter(info)):
            raise
        as_string = error
    try:
        return codec.decode(value)
    except ValidationError as error:
        is_wrong_kind = any(each.keyword == "type" for each in error.errors)
        raise as_string if is_wrong_kind else error from None


# @helper unrounded
def unrounded(plain: Any, path: str = "") -> Any:
    """The value for a framework that can write a number only as an int or a float."""
    if type(plain) is dict:
        return {key: unrounded(x, pointer(path, key)) for key, x in plain.items()}
    if type(plain) is list:
        return [unrounded(x, pointer(path, index)) for index, x in enumerate(plain)]
    if not hasattr(plain, "json_literal"):
        return plain
    if fits_double(number := Exact(plain.json_literal)):
        return float(plain)
    if number.is_integer():
        return int(number)
    place, fix = clipped(path, 1000) or "(document)", "send the text that encode gives"
    raise ValueError(f"{place}: would be rounded to a float; {fix}")


# @helper _writer_schema
def _writer_schema(core: Any, codec: Any, cls: type | None) -> Any:
    def serialize(value: Any, info: Any) -> Any:
        if cls and not isinstance(value, cls):  # It is for another branch of a union.
            raise core.PydanticSerializationUnexpectedValue(f"must be {codec._name}")
        if isinstance(value, Enum) and cls and not info.mode_is_json():
            return value
        filters = info.include, info.exclude, info.exclude_none
        plain = filtered(codec.to_value(value), value, *filters)
        return unrounded(plain) if LONG_FLOATS and info.mode_is_json() else plain

    return core.core_schema.plain_serializer_function_ser_schema(
        serialize, info_arg=True
    )


# @helper serializer
@functools.cache
def serializer(core: Any, codec: Any) -> Any:
    writer = _writer_schema(core, codec, None)
    return core.SchemaSerializer(core.core_schema.any_schema(serialization=writer))


# @helper _tags_schema
def _tags_schema(schemas: Any, codec: Any) -> Any:
    """Where `Field(discriminator=...)` finds a class's tags. Nothing is validated by it."""
    layout, members = codec._layout(), {}
    for key, values in layout.tags.items():
        tag, name = schemas.literal_schema(values), layout.names[key]
        members[key] = schemas.typed_dict_field(tag, validation_alias=name)
        members[name] = schemas.typed_dict_field(tag, validation_alias=key)
    return schemas.typed_dict_schema(members)


# @helper _inner_schema
def _inner_schema(schemas: Any, source: Any, handler: Any) -> tuple[Any, bool]:
    """The schema that pydantic sees within ours, and whether a value must pass it too."""
    kind = get_origin(source) or source
    if isinstance(kind, type) and issubclass(kind, Enum):
        return schemas.enum_schema(kind, list(kind)), False
    variants = get_args(source) if kind is UnionType else [source]
    if models := [x for x in variants if hasattr(x, "__model_fields__")]:
        tags = [_tags_schema(schemas, model.__codec__) for model in models]
        return tags[0] if len(tags) == 1 else schemas.union_schema(tags), False
    # This has any constraint that the user has put before the codec, such as `Field(le=10)`.
    return handler(kind if kind in (int, float, str, list, dict) else Any), True


# @helper core_schema
def core_schema(codec: Any, source: Any, handler: Any, cls: type | None) -> Any:
    """With `cls`, a model or enum, only that class is taken, and is passed on as it is."""
    core, name = importlib.import_module("pydantic_core"), codec._name
    schemas, is_enum = core.core_schema, cls is not None and issubclass(cls, Enum)
    inner, is_binding = _inner_schema(schemas, source, handler)

    def validator(converts: bool, **options: Any) -> Any:
        def validate(value: Any, constraints: Any, info: Any) -> Any:
            is_own = cls is not None and isinstance(value, cls)
            try:
                if cls and is_model(value) and not (is_own or converts):
                    raise ValidationError([Violation("", "type", f"must be {name}")])
                model = _validated(codec, value, info)
                if is_enum and not isinstance(
                    model, Enum
                ):  # A tolerant codec gave a str.
                    raise ValidationError([Violation("", "enum", f"must be {name}")])
            except ValidationError as error:
                raise _for_pydantic(core, name, error.errors, value) from None
            if is_binding:
                constraints(model)
            return value if is_own else model

        validate.__name__ = name
        return schemas.with_info_wrap_validator_function(validate, inner, **options)

    own = {
        "ref": f"{codec._tables.name}.{name}",
        "serialization": _writer_schema(core, codec, cls),
    }
    if not (cls and codec._withheld):
        return validator(False, **own)
    # A response is made from the request's model, unless a union has a better branch for that.
    return schemas.lax_or_strict_schema(validator(True), validator(False), **own)


# @helper json_schema
def json_schema(
    handler: Any, package: str, name: str, schemas: Mapping[str, str]
) -> Any:
    """A reference to the schema, which joins pydantic's definitions with all that it uses."""
    generator, pending = handler.generate_json_schema, list[tuple[str, str]]()

    def link(target: Any) -> Any:
        own = target.removeprefix("#/$defs/") if isinstance(target, str) else None
        if own is None or own not in schemas:
            return target
        key, reference = generator.get_cache_defs_ref_schema(f"{package}.{own}")
        if key not in generator.definitions:
            generator.definitions[key] = {}
            pending.append((key, own))
        return reference["$ref"]

    def linked(schema: dict[str, Any]) -> dict[str, Any]:
        if "$ref" in schema:
            schema["$ref"] = link(schema["$ref"])
        if isinstance(schema.get("propertyName"), str) and "mapping" in schema:
            schema["mapping"] = {tag: link(x) for tag, x in schema["mapping"].items()}
        return schema

    top = {"$ref": link(name)}
    for key, own in pending:
        generator.definitions[key] = {
            "title": own,
            **json.loads(schemas[own], object_hook=linked),
        }
    return top
