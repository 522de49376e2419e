"""Dataclasses that cost little until they are used, for a package that has very many."""

import sys
from collections.abc import Callable
from dataclasses import MISSING, Field, dataclass
from typing import Any

# @helper _MADE
_MADE = [
    "__init__",
    "__repr__",
    "__eq__",
    "__match_args__",
    "__model_fields__",
    "__dataclass_params__",
    *(["__replace__"] if sys.version_info >= (3, 13) else []),
]


# @helper _Deferred
class _Deferred:
    """Stands for one of a dataclass's attributes until any of them is asked for."""

    __slots__ = ("complete", "name")

    def __init__(self, name: str, complete: Callable[[], type]) -> None:
        self.name, self.complete = name, complete

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        made = vars(self.complete())[self.name]
        return made.__get__(instance, owner) if callable(made) else made


# @helper deferred_dataclass
def deferred_dataclass(*, slots: bool = False, kw_only: bool) -> Callable[[type], type]:
    """As `dataclass`, which compiles several methods for each class. Decoding needs none."""

    def declare(cls: type) -> type:
        name, bases, members = cls.__name__, cls.__bases__, cls.__annotations__
        written = dict(vars(cls))
        written.pop("__dict__", None)
        written.pop("__weakref__", None)

        def complete() -> Any:
            whole: Any = dataclass(kw_only=kw_only)(type(name, bases, written))
            whole.__model_fields__ = whole.__dataclass_fields__
            for key in _MADE:
                setattr(declared, key, vars(whole)[key])
            return whole

        values = {
            k: x.default if isinstance(x, Field) else x for k, x in written.items()
        }
        body = {
            key: value
            for key, value in values.items()
            if not (key in members and (slots or value is MISSING))
        }
        if slots:
            taken = {
                key for base in cls.__mro__ for key in getattr(base, "__slots__", ())
            }
            body["__slots__"] = tuple(key for key in members if key not in taken)
        for key in _MADE:
            body[key] = _Deferred(key, complete)
        declared = type(name, bases, body)
        return declared

    return declare
