"""Finds samewise-speedups, the optional native engine."""

import importlib
import json
import os
from typing import Any, Protocol


# @helper NativeEngine
class NativeEngine(Protocol):
    """It only ever says yes. Where it gives NotImplemented, the Python codec decides."""

    def decode(self, name: str, text: str | bytes, max_bytes: int, /) -> Any: ...

    def encode(self, value: object, /) -> str: ...


# @helper find_engine
def find_engine(
    package: str, encoder: json.JSONEncoder, table_version: int
) -> NativeEngine | None:
    """The engine for a package, if it is installed, wanted, and reads the package's table."""
    if os.environ.get("SAMEWISE_SPEEDUPS") == "0":
        return None
    try:
        module = importlib.import_module("samewise_speedups")
    except ImportError:
        return None
    if table_version not in getattr(module, "TABLE_VERSIONS", ()):
        return None
    engine: NativeEngine = module.Engine(package, encoder)
    return engine
