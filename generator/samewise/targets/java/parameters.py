"""Lets a web framework read a type from the text of a parameter, with nothing registered.

Spring calls a static `valueOf(String)`. An enum's own takes the constant's name, and where a
wrapper's refuses, Spring falls back on a constructor that takes a String. Before it gives up on the
first or tries the second, it looks for a class with the type's name and the suffix `Editor`.
"""

from samewise.code.declarations import AliasDeclaration, EnumDeclaration, TypeDeclaration
from samewise.ir import shapes as s
from samewise.support.graphs import reachable
from samewise.targets.java.language import Java
from samewise.targets.java.names import fits_an_enum


def gets_value_of(lang: Java, declared: TypeDeclaration) -> bool:
    """Whether the type may be a string, a number or a boolean, and is no Java enum."""

    def held(outer: s.Shape) -> tuple[s.Shape, ...]:
        body = lang.body(outer) or outer
        return s.inner_shapes(body) if isinstance(body, s.Alias | s.Union | s.Nullable) else ()

    if isinstance(declared, EnumDeclaration):
        return declared.is_open or not fits_an_enum(len(declared.members))
    start: list[s.Shape] = [s.Named(declared.id)]
    bodies = (lang.body(each) or each for each in reachable(start, held))
    return any(isinstance(body, s.Scalar | s.Const | s.Enum) for body in bodies)


def needs_editor(declared: TypeDeclaration) -> bool:
    """Whether Spring would otherwise refuse the wire text, or take it unchecked."""
    match declared:
        case EnumDeclaration() if not fits_an_enum(len(declared.members)):
            return declared.base == s.STRING
        case EnumDeclaration(is_open=False):
            return any(each.name != each.value.json for each in declared.members)
        case AliasDeclaration(body=s.Alias(item)):
            return (item.base if isinstance(item, s.Const) else item) == s.STRING
    return False
