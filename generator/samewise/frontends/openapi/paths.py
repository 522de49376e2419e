"""Makes an operation's path parameters agree with the variables of its path."""

import re
from dataclasses import replace

from samewise.frontends.openapi.translation import Findings
from samewise.ir.operations import Operation, Parameter, Serialization
from samewise.schema.nodes import Place
from samewise.support.json import join_pointer

_VARIABLE = re.compile(r"\{([^{}/]+)\}")


def template_of(operation: Operation) -> str:
    """The path of an operation of the API itself, less any fragment."""
    return "/" + operation.path.partition("#")[0].removeprefix("/")


def with_path_parameters(operation: Operation, findings: Findings) -> Operation:
    """The operation with a string for each undeclared variable, and no parameter that has none."""
    path = "" if operation.is_sent_by_api else template_of(operation).partition("?")[0]
    names = dict.fromkeys(_VARIABLE.findall(path))
    declared = {each.name: each for each in operation.parameters if each.group == "path"}
    if names.keys() == declared.keys():
        return operation
    parameters = []
    for each in operation.parameters:
        if each.group == "path" and each.name not in names:
            findings.slip(each.place, f"the path has no {{{each.name}}}", "leave this out")
        else:
            parameters.append(each)
    for name in (name for name in names if name not in declared):
        cause = f"no parameter describes the {{{name}}} of its path, so that is any string"
        findings.slip(operation.place, cause, "declare it, with `in: path`")
        pointer = join_pointer(operation.place.pointer, "parameters", f"-{name}")
        place = Place(operation.place.document, pointer, {"type": "string"})
        simple = Serialization("simple", explode=False)
        parameters.append(Parameter(name, "path", True, place, place, None, simple))
    return replace(operation, parameters=tuple(parameters))
