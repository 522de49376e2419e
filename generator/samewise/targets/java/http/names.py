"""Names the classes and methods of clients and servers, apart from each other and the models."""

from collections.abc import Container, Iterable
from dataclasses import dataclass

from samewise.ir import http as h
from samewise.support.identifiers import Namespace, camel, in_ascii, word_set
from samewise.targets.java import KEYWORDS, TARGET
from samewise.targets.java.language import Java

_NOT_METHODS = KEYWORDS | word_set(
    "clone equals finalize getClass hashCode notify notifyAll toString wait yield "
    "async handler withOptions"
)
_LOCALS = word_set("call credentials message params reply server wire java")


def free_of(taken: Container[str], wish: str) -> str:
    """The wish, with as many `_` as it takes."""
    while wish in taken:
        wish += "_"
    return wish


@dataclass(frozen=True, slots=True)
class OperationNames:
    """The classes of one operation."""

    own: str
    """That which holds its table, and converts its arguments and replies."""
    reply: str
    exception: str


class HttpNames:
    """The names of one package."""

    def __init__(self, lang: Java, http: h.Http, classes: Iterable[str]) -> None:
        """`classes` are those that the package has already."""
        homes = [each.imported or each for each in lang.types.values()]
        self.models = {home.name for home in homes}
        """The simple name of every model, whichever package it is in."""
        taken = (*self.models, *classes, *TARGET.reserved_types, *TARGET.http_types)
        self._classes = {name.lower() for name in taken}
        self._counts: dict[str, int] = {}
        # A variable would hide the first step of a model's full name.
        packages = (each.imported.reference for each in lang.types.values() if each.imported)
        self._not_variables = KEYWORDS | _LOCALS | {name.partition(".")[0] for name in packages}
        self.operations = {
            e.words: OperationNames(
                *(self.claim(e.words + end) for end in ("Operation", "Reply", "Exception"))
            )
            for e in http.endpoints
        }
        space = Namespace(_NOT_METHODS)
        every = [method.words for endpoint in http.endpoints for method in endpoint.methods]
        self.methods = {words: _method(space, camel(words)) for words in every}
        self.reply_methods = {w: _method(space, f"{camel(w)}Reply") for w in every}
        space = Namespace(_NOT_METHODS)
        groups = dict.fromkeys(endpoint.group for endpoint in http.endpoints if endpoint.group)
        self.groups = {group: _method(space, camel(group)) for group in groups}

    def claim(self, wish: str) -> str:
        """A class's name. It gains `_` beside a model, and a number beside a class of ours."""
        count = self._counts[wish] = self._counts.get(wish, 0) + 1
        name = f"{wish}{count}" if count > 1 else wish
        while name.lower() in self._classes:
            name += "_"
        self._classes.add(name.lower())
        return name

    def variables(self) -> Namespace:
        """A scope for the parameters of a method."""
        return Namespace(self._not_variables)


def variable(space: Namespace, text: str) -> str:
    """A parameter's name, for any text."""
    name = camel(in_ascii(text))
    return _method(space, f"n{name}" if name[0].isdigit() else name)


def scheme_methods(schemes: Iterable[h.Scheme]) -> dict[str, tuple[str, str]]:
    """The getter and the setter of each scheme's credential."""
    space, found = Namespace(_NOT_METHODS), {}
    for name in dict.fromkeys(scheme.name for scheme in schemes):
        getter = variable(space, name)
        found[name] = getter, _method(space, f"with{getter[0].upper()}{getter[1:]}")
    return found


def _method(space: Namespace, wish: str) -> str:
    return space.claim(wish, f"{wish}_")
