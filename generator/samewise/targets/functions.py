"""The functions of one generated file: each is written once, and may call itself."""

from collections.abc import Callable, Hashable

from samewise.support.identifiers import Namespace

_PLACEHOLDER = "\0"


class Functions:
    def __init__(self, space: Namespace) -> None:
        self._space = space
        self._texts: dict[str, str] = {}
        self._names: dict[Hashable, str] = {}
        self._by_text: dict[str, str] = {}
        self._asked_again: set[str] = set()

    def declarations(self) -> list[str]:
        """Callers come before what they call."""
        return [text.replace(_PLACEHOLDER, name, 1) for name, text in self._texts.items()]

    def define(self, key: Hashable, wish: str, write: Callable[[str], str]) -> str:
        """The name of the function for `key`. Two that come out alike are one."""
        if key in self._names:
            self._asked_again.add(self._names[key])
            return self._names[key]
        name = self._names[key] = self._space.claim(wish)
        self._texts[name] = ""
        text = self._texts[name] = write(_PLACEHOLDER)
        twin = self._by_text.setdefault(text, name)
        if twin != name and name not in self._asked_again:
            del self._texts[name]
            self._space.taken.discard(name)
            self._names[key] = twin
        return self._names[key]
