"""Repairs what would keep an operation from being sent: its path's variables, and its names."""

import re
from dataclasses import replace
from itertools import filterfalse

from samewise.frontends.schema_objects.translation import Findings
from samewise.ir.media_types import is_token
from samewise.ir.operations import Operation, Parameter, Serialization, is_cookie_name
from samewise.schema.nodes import Place
from samewise.support.json import join_pointer

_VARIABLE = re.compile(r"\{([^{}/]+)\}")


def template_of(operation: Operation) -> str:
    """The path of an operation of the API itself, less any fragment."""
    return "/" + operation.path.partition("#")[0].removeprefix("/")


def sendable(operation: Operation, findings: Findings) -> Operation:
    """The operation, less the headers and cookies whose names HTTP cannot carry."""
    if not is_token(operation.method):
        findings.faults.append(operation.place.error("this cannot be the name of a method"))

    def can_be_sent(each: Parameter) -> bool:
        if each.group == "header":
            return is_token(each.name)
        if each.group == "cookie":
            return is_cookie_name(each.name)
        return bool(each.name) or each.group == "querystring"

    def kept(parameters: tuple[Parameter, ...]) -> tuple[Parameter, ...]:
        for each in filterfalse(can_be_sent, parameters):
            cause = f"{each.name!r} cannot name a {each.group} parameter, and is left out"
            findings.slip(each.place, cause, "use letters, digits, - and _")
        return tuple(filter(can_be_sent, parameters))

    responses = tuple(replace(each, headers=kept(each.headers)) for each in operation.responses)
    operation = replace(operation, parameters=kept(operation.parameters), responses=responses)
    return _with_path_parameters(operation, findings)


def _with_path_parameters(operation: Operation, findings: Findings) -> Operation:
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
