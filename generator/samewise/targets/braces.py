"""What Go and TypeScript spell alike."""

from abc import abstractmethod
from collections.abc import Callable, Sequence

from samewise.support.identifiers import pascal
from samewise.targets.printer import MEMBER, Cases, Cond, Spelling
from samewise.targets.text import Lines, indent


class BraceSpelling(Spelling):
    UNIT: str
    """One level of indentation."""
    KEY_TEXT: str
    """The key of the member that a loop is at, as a string."""

    def block(self, head: str, body: Lines) -> Lines:
        return [f"{head} {{", *indent(body, self.UNIT), "}"]

    def function_name(self, verb: str, label: str) -> str:
        return verb + pascal(label.lower() if label.isupper() else label)

    def branch(self, test: str, then: Lines, otherwise: Lines) -> Lines:
        lines = self.block(self.if_(test), then)
        return lines[:-1] + self.block("} else", otherwise) if otherwise else lines

    def by_tag(self, key: str, cases: Sequence[tuple[Sequence[str], Lines]], rest: Lines) -> Lines:
        return self.switch(self.tag(key), cases, rest)

    def exactly_one(self, conds: Sequence[Cond]) -> Cond:
        return self.relation(f"countTrue({', '.join(cond.yes for cond in conds)})", "==", 1)

    def members(
        self, cases: Cases, rest: Lines, required: Sequence[str], missing: Callable[[Cond], Lines]
    ) -> Lines:
        # One pass over what the document has: real objects use few of the members they may.
        counted = {key for key, _ in cases}.intersection(required)
        arms: dict[tuple[str, ...], list[str]] = {}
        for key, body in cases:
            lines = self.increment("required") * (key in counted) + body(MEMBER)
            if lines or rest:
                arms.setdefault(tuple(lines), []).append(key)
        visit = self.switch(
            self.KEY_TEXT, [(keys, list(lines)) for lines, keys in arms.items()], rest
        )
        tally = [self.relation("required", ">=", len(counted))] if counted else []
        present = self.every(
            [*tally, *(self.has("v", key) for key in required if key not in counted)]
        )
        start = self.let("required", 0, changes=True) if counted else []
        return start + self.each_member(visit if arms else rest) + missing(~present)

    @abstractmethod
    def if_(self, test: str) -> str: ...

    @abstractmethod
    def switch(
        self, value: str, cases: Sequence[tuple[Sequence[str], Lines]], rest: Lines
    ) -> Lines:
        """A switch on a string."""

    @abstractmethod
    def tag(self, key: str) -> str:
        """The string that `v` holds under `key`, or something that is no case of a switch."""
