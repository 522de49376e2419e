"""The base of every model, which keeps frameworks from writing it as a plain dataclass."""

import sys
from collections.abc import Mapping
from enum import Enum
from typing import TYPE_CHECKING, Any

from .filters import filtered
from .frameworks import callers, serializer, unrounded


# @helper _jsonable
def _jsonable(model: Any) -> Any:
    """The encoder that FastAPI's `jsonable_encoder` calls, without passing on its filters."""
    given = next(callers()).f_locals
    filters = given["include"], given["exclude"], given["exclude_none"]
    return unrounded(filtered(model.__codec__.to_value(model), model, *filters))


# @helper _DataclassFields
class _DataclassFields:
    """A model's `__dataclass_fields__`, for all but two libraries that would misuse them.

    orjson looks for that name in the class itself, and so refuses a model. FastAPI's
    `jsonable_encoder` tries its table of encoders only on what is no dataclass.
    """

    def __get__(self, instance: object, owner: Any) -> Any:
        if instance is None and "fastapi.encoders" in sys.modules:
            for frame in callers():
                module = frame.f_globals.get("__name__")
                if module == "fastapi.encoders":
                    frame.f_globals["ENCODERS_BY_TYPE"].setdefault(owner, _jsonable)
                    raise AttributeError("__dataclass_fields__")
                if module != "dataclasses":
                    break
        return owner.__model_fields__


# @helper SamewiseModel
class SamewiseModel:
    """Has pydantic and FastAPI read and write a model through its codec."""

    __slots__ = ()

    if not TYPE_CHECKING:  # A type checker is to see an ordinary dataclass.
        __dataclass_fields__ = _DataclassFields()

        @classmethod
        def __get_pydantic_core_schema__(cls, source, handler):
            return cls.__codec__.__get_pydantic_core_schema__(cls, handler)

        @classmethod
        def __get_pydantic_json_schema__(cls, schema, handler):
            return cls.__codec__.__get_pydantic_json_schema__(schema, handler)

        @property
        def __pydantic_serializer__(self):
            """What pydantic writes a model with where no annotation names its class."""
            if "pydantic_core" not in sys.modules:
                raise AttributeError("__pydantic_serializer__")
            return serializer(sys.modules["pydantic_core"], self.__codec__)


# @helper bind_codecs
def bind_codecs(codecs: Mapping[Any, Any]) -> Mapping[type, Any]:
    """Tells each model's class, and each enum, which codec is its own."""
    for cls, codec in codecs.items():
        cls.__codec__ = codec
        if issubclass(cls, Enum):
            cls.__get_pydantic_core_schema__ = codec._enum_schema
            cls.__get_pydantic_json_schema__ = codec.__get_pydantic_json_schema__
        elif "__dataclass_fields__" in vars(cls):
            cls.__model_fields__ = cls.__dataclass_fields__
            del cls.__dataclass_fields__
    return codecs
