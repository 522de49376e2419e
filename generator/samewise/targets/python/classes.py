"""Prints dataclasses and enums: through datamodel-code-generator, or directly where many."""

import re
import warnings
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from samewise.support.resources import TEMPLATES

MOST_THROUGH_LIBRARIES = 100
"""With more classes than this, neither that printer nor black sees the whole of models.py."""


@dataclass(frozen=True, slots=True)
class ClassMember:
    """A field or an enum's member, already spelled."""

    name: str
    options: tuple[str, ...]
    """The types that its annotation is a union of. An enum's member has none."""
    value: str
    doc: str


@dataclass(frozen=True, slots=True)
class Class:
    """A dataclass or an enum, already spelled."""

    name: str
    decorator: str
    bases: str
    doc: str
    members: tuple[ClassMember, ...]


def directly(declared: Class) -> list[str]:
    """The statements of a class, each of which may be too long for a line."""
    head = (
        f"class {declared.name}({declared.bases}):" if declared.bases else f"class {declared.name}:"
    )
    body = [declared.doc, *([""] if declared.members else [])] if declared.doc else []
    for member in declared.members:
        annotation = f": {' | '.join(member.options)}" if member.options else ""
        body.append(member.name + annotation + (f" = {member.value}" if member.value else ""))
        body += [member.doc] if member.doc else []
    lines = [head, *(line and f"    {line}" for line in body or ["pass"])]
    return [declared.decorator, *lines] if declared.decorator else lines


def through_library(classes: Sequence[Class]) -> list[str]:
    """The classes, as datamodel-code-generator prints them.

    It renames what it takes for a clash, so it sees each name behind a mark.
    """
    import datamodel_code_generator as printer

    mark, text = "Marked", repr(classes)
    while mark in text:
        mark += "X"
    names = dict.fromkeys(c.name for c in classes)
    names |= dict.fromkeys(option for c in classes for m in c.members for option in m.options)
    marked = {name: f"{mark}{index}Z" for index, name in enumerate(names)}
    schemas = {name: _closed({}) for name in marked.values()}
    extra = defaultdict[str, dict[str, Any]](dict, {name: {"declared": None} for name in schemas})
    for declared in classes:
        options = ([{"$ref": f"#/$defs/{marked[o]}"} for o in m.options] for m in declared.members)
        fields = {f"f{index}": {"anyOf": refs} for index, refs in enumerate(options) if refs}
        schemas[marked[declared.name]] = _closed(fields)
        extra[marked[declared.name]] = {"declared": declared, "mark": mark}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        printed = printer.generate(
            {"$defs": schemas},
            input_file_type=printer.InputFileType.JsonSchema,
            output_model_type=printer.DataModelType.DataclassesDataclass,
            target_python_version=printer.PythonVersion.PY_311,
            custom_template_dir=TEMPLATES / "python" / "models",
            custom_class_name_generator=lambda name: name,
            extra_template_data=extra,
            skip_root_model=True,
            formatters=[],
        )
    assert isinstance(printed, str)
    # Its heading and order give way to ours, which know of the runtime and of base classes.
    plain, (_, *parts) = list(names), re.split(rf"# {mark} (\w+)\n", printed)
    found = dict(zip(parts[::2], parts[1::2], strict=True))
    texts = (found[marked[declared.name]].strip() for declared in classes)
    return [re.sub(rf"{mark}(\d+)Z", lambda name: plain[int(name[1])], text) for text in texts]


def _closed(properties: dict[str, Any]) -> dict[str, Any]:
    closed = {"type": "object", "additionalProperties": False}
    return closed | {"properties": properties, "required": list(properties)}
