"""Lets pydantic, and so FastAPI, validate with our checks and write with our encoder."""

import importlib
import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from .numbers import LONG_FLOATS, Exact, fits_double
from .values import ValidationError, Violation, clipped


# @helper _root_causes
def _root_causes(errors: list[Violation]) -> Iterator[Violation]:
    for error in errors:
        yield from _root_causes(error.causes) if error.causes else [error]


# @helper _for_pydantic
def _for_pydantic(core: Any, name: str, error: ValidationError, document: Any) -> Any:
    details = []
    for cause in _root_causes(error.errors):
        value, place = document, list[str | int]()
        for text in cause.path.split("/")[1:]:
            key = text.replace("~1", "/").replace("~0", "~")
            is_index = key.isdecimal() and type(value) is not dict
            place.append(int(key) if is_index else key)
            value = None if value is None else value[place[-1]]
        kind = core.PydanticCustomError(cause.id or cause.keyword, cause.message)
        details.append({"type": kind, "loc": tuple(place), "input": value})
    return core.ValidationError.from_exception_data(name, details)


# @helper _refuse_rounding
def _refuse_rounding(decimals: Iterable[str]) -> None:
    """pydantic can write a number only as an int or a float."""
    for text in decimals:
        if not (text.lstrip("-").isdigit() or fits_double(Exact(text))):
            fix = "send the text that encode gives"
            raise ValueError(f"pydantic would round {clipped(text, 40)}; {fix}")


# @helper core_schema
def core_schema(
    codec: Any,
    package: str,
    name: str,
    cls: type | None,
    decimals_in: Callable[[Any], Iterable[str]],
) -> Any:
    """With `cls`, a model of that class is checked and passed on as it is."""
    core = importlib.import_module("pydantic_core")

    def validate(value: Any) -> Any:
        is_model = hasattr(value, "__dataclass_fields__")
        if cls and is_model and not isinstance(value, cls):
            raise core.PydanticCustomError("type", f"must be {name}")
        document = None  # Unless it is JSON, an error that showed it could not be sent.
        try:
            try:
                model = codec.from_value(value)
            except ValidationError:
                document = codec.to_value(value)
                raise
        except ValidationError as error:
            raise _for_pydantic(core, name, error, document) from None
        return value if is_model else model

    def serialize(value: Any, info: Any) -> Any:
        if cls and not isinstance(value, cls):  # It is for another branch of a union.
            raise core.PydanticSerializationUnexpectedValue(f"must be {name}")
        plain = codec.to_value(value)
        if LONG_FLOATS and info.mode_is_json():
            _refuse_rounding(decimals_in(value))
        return plain

    validate.__name__ = name
    writer = core.core_schema.plain_serializer_function_ser_schema(
        serialize, info_arg=True
    )
    return core.core_schema.no_info_plain_validator_function(
        validate, ref=f"{package}.{name}", serialization=writer
    )


# @helper json_schema
def json_schema(
    handler: Any, package: str, name: str, schemas: Mapping[str, str]
) -> Any:
    """A reference to the schema, which joins pydantic's definitions with all that it uses."""
    generator, pending = handler.generate_json_schema, list[tuple[str, str]]()

    def linked(schema: dict[str, Any]) -> dict[str, Any]:
        target = schema.get("$ref")
        if (
            not isinstance(target, str)
            or (own := target.removeprefix("#/$defs/")) not in schemas
        ):
            return schema
        key, reference = generator.get_cache_defs_ref_schema(f"{package}.{own}")
        if key not in generator.definitions:
            generator.definitions[key] = {}
            pending.append((key, own))
        return {**schema, **reference}

    top = linked({"$ref": name})
    for key, own in pending:
        generator.definitions[key] = {
            "title": own,
            **json.loads(schemas[own], object_hook=linked),
        }
    return top


# @helper as_pydantic_types
def as_pydantic_types(codecs: Mapping[type, Any]) -> Mapping[type, Any]:
    """Gives each class its codec's two hooks."""
    for cls, codec in codecs.items():
        for hook in ("__get_pydantic_core_schema__", "__get_pydantic_json_schema__"):
            setattr(cls, hook, getattr(codec, hook))
    return codecs
