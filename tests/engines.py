"""Holds the native engine to the Python codec: the same models, classes included, and text."""

import contextlib
import datetime
import importlib.util
import os
import sys
from enum import Enum
from unittest import mock
from uuid import UUID

import samewise
from samewise.targets.registry import IN_PROCESS
from toolkit import not_run, write_json


def require_speedups():
    if not importlib.util.find_spec("samewise_speedups"):
        not_run("samewise-speedups was not run: install Rust, and run scripts/setup")


def load(name, files):
    """The package of these files, with the engine whatever the environment says."""
    require_speedups()
    with mock.patch.dict(os.environ, SAMEWISE_SPEEDUPS="1"):
        package = IN_PROCESS.load(name, files)
    assert package.SPEEDUPS is True
    return package


def files_of(folder, schema, **settings):
    path, chosen = write_json(folder / "it.json", schema), samewise.Settings(**settings)
    files = samewise.generate(path, languages=["python"], settings=chosen)
    return {path.rpartition("/")[2]: text for path, text in files.items()}


@contextlib.contextmanager
def python_alone(codec):
    with mock.patch.object(codec._tables, "engine", None):
        yield


def outline(x):
    """All that a program can see of a model, as a value that `==` compares strictly."""
    if hasattr(x, "__codec__") and not isinstance(x, Enum):
        slots = (name for cls in type(x).__mro__ for name in vars(cls).get("__slots__", ()))
        inner = [(name, outline(getattr(x, name))) for name in getattr(x, "__dict__", slots)]
    elif isinstance(x, dict):
        inner = [(outline(key), outline(member)) for key, member in x.items()]
    elif isinstance(x, list | tuple):
        inner = list(map(outline, x))
    elif isinstance(x, datetime.datetime):
        inner = repr(x), outline(x.tzname()), x.tzinfo is datetime.UTC
    elif isinstance(x, UUID):
        inner = outline(x.int), x.is_safe
    else:
        inner = repr(x), getattr(x, "json_literal", None), getattr(x, "json_text", None)
    return type(x), inner


def by_engine(codec, text):
    """The engine's own answer, which is NotImplemented where it gives up."""
    return codec._tables.engine.decode(codec._name, text, sys.maxsize)


def compare(package, codec, text):
    """Says who took the document: "engine", "python" or "nobody". It fails where they differ."""
    model = by_engine(codec, text)
    with python_alone(codec):
        try:
            expected = codec.decode(text)
        except package.ValidationError as refusal:
            assert model is NotImplemented, f"the engine took {text[:300]!r}: {refusal}"
            return "nobody"
        written = codec.encode(expected)
    assert codec.encode(expected) == written, text[:300]
    if model is NotImplemented:
        return "python"
    assert outline(model) == outline(expected), text[:300]
    assert codec._tables.engine.encode(codec._prepared(model)) == written, text[:300]
    return "engine"
