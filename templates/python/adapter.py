"""Makes a Python model answer as a port. It needs nothing but the model's own environment.

python adapter.py MARK FILE_OR_MODULE NAME
"""

import base64
import functools
import importlib
import importlib.util
import inspect
import json
import math
import os
import sys
import traceback
import typing
from decimal import Decimal
from pathlib import Path


def load(where, name):
    """A file is imported as a member of its package, so that its relative imports work."""
    if not where.endswith(".py"):
        return functools.reduce(getattr, name.split("."), importlib.import_module(where))
    file = Path(where).resolve(strict=True)
    top = next(folder for folder in file.parents if not (folder / "__init__.py").exists())
    sys.path.insert(0, str(top))
    dotted = ".".join(file.relative_to(top).with_suffix("").parts)
    if file.parent != top:
        return load(dotted.removesuffix(".__init__"), name)
    spec = importlib.util.spec_from_file_location(dotted, file)
    module = importlib.util.module_from_spec(spec)
    sys.modules.setdefault(dotted, module)
    spec.loader.exec_module(module)
    return functools.reduce(getattr, name.split("."), module)


def _is_of_msgspec(model):
    """Whether it is a Struct, or a union, list or other type that is made with one."""
    origins = (kind.__module__ for kind in getattr(model, "__mro__", type(model).__mro__))
    inner = (*typing.get_args(model), *filter(None, [getattr(model, "__value__", None)]))
    return any(o.startswith("msgspec") for o in origins) or any(map(_is_of_msgspec, inner))


def codec(model):
    """A function from bytes to the model's value, and one from that to JSON or to None."""
    if inspect.isroutine(model) or isinstance(model, functools.partial):
        given = _argument_of(model)
        return lambda document: model(given(document)), _returned
    if hasattr(model, "parse_raw") and not hasattr(model, "model_validate_json"):
        return model.parse_raw, lambda value: value.json(by_alias=True, exclude_unset=True)
    if _is_of_msgspec(model):
        import msgspec

        return msgspec.json.Decoder(model).decode, msgspec.json.encode
    if not (isinstance(model, type) or typing.get_origin(model) or hasattr(model, "__value__")):
        if callable(model):
            return codec(functools.partial(model))
        if not hasattr(model, "validate_json"):
            raise TypeError(f"{model!r:.80} is neither a type nor a function")
    from pydantic import TypeAdapter

    adapter = model if isinstance(model, TypeAdapter) else TypeAdapter(model)
    adapter.validator.title  # noqa: B018 - raises if the model is not fully defined
    write = functools.partial(adapter.dump_json, by_alias=True, exclude_unset=True, warnings=False)
    return adapter.validate_json, write


def _argument_of(function):
    """A function gets the parsed document, unless its annotation asks for the text."""
    try:
        wanted = next(iter(inspect.signature(function).parameters.values())).annotation
    except (ValueError, StopIteration):
        return _parsed
    spelled = wanted if isinstance(wanted, str) else inspect.formatannotation(wanted)
    kinds = set(spelled.split(" | ")) - {"bytearray"}
    if not kinds <= {"str", "bytes"}:
        return _parsed
    return bytes if "bytes" in kinds else bytes.decode


class _LongFloat(float):
    """The nearest double to a literal with more digits, which the adapter must not lose."""

    def __init__(self, literal):
        self.json_literal = literal


def _real(literal):
    number = float(literal)
    try:
        is_long = math.isfinite(number) and Decimal(literal) != Decimal(repr(number))
    except ArithmeticError:  # Its exponent is beyond any Decimal's.
        return number
    return _LongFloat(literal) if is_long else number


def _parsed(document):
    return json.loads(document, parse_float=_real)


def _written(value):
    """As `json.dumps`, but a Decimal is a number, and a literal that was kept comes back."""
    if isinstance(value, dict):
        keys = (json.dumps(key if isinstance(key, str) else json.dumps(key)) for key in value)
        return "{" + ", ".join(map("{}: {}".format, keys, map(_written, value.values()))) + "}"
    if isinstance(value, (list, tuple)):
        return "[" + ", ".join(map(_written, value)) + "]"
    if isinstance(value, Decimal):
        return str(value)
    return value.json_literal if isinstance(value, _LongFloat) else json.dumps(value)


def _returned(value):
    if value is None:
        return None
    if isinstance(value, (dict, list, str, int, float, Decimal)):
        return _written(value)
    return codec(type(value))[1](value)


def answer(read, write, document):
    try:
        value = read(document)
    except Exception as error:
        return {"valid": False, "message": _message(error)}
    try:
        text = write(value)
    except Exception as error:
        return {"valid": True, "text": "", "message": _message(error)}
    if text is None:
        return {"valid": True}
    return {"valid": True, "text": text.decode() if isinstance(text, bytes) else text}


def _message(error):
    if type(error).__module__.startswith("pydantic") and hasattr(error, "errors"):
        return "; ".join(f"/{'/'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
    return f"{type(error).__name__}: {error}"


def main(mark, where, name):
    # The model keeps neither end of the conversation: it reads nothing, and prints to stderr.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.path[0], sys.argv = os.getcwd(), [where]
    try:
        read, write = codec(load(where, name))
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = [f for f in frames if f.filename.startswith(os.getcwd())]
        own = [f for f in own if "site-packages" not in f.filename and f.filename != __file__]
        place = "".join(f"{os.path.relpath(f.filename)}:{f.lineno}: " for f in own[-1:])
        sys.exit(f"{place}{type(error).__name__}: {error}")
    for request in map(json.loads, requests):
        if request["op"] == "hello":
            reply = {"protocol": 1, "name": name, "reports": ["text", "entries"]}
        elif "text" in request:
            reply = answer(read, write, request["text"].encode())
        else:
            reply = answer(read, write, base64.b64decode(request["base64"]))
        replies.write(f"\n{mark}{json.dumps({'id': request['id'], **reply})}\n".encode())
        replies.flush()


if __name__ == "__main__":
    main(*sys.argv[1:])
