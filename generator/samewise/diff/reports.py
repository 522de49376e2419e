"""Shows a list of changes: as text, as JSON, for a pull request, or as annotations of lines."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from samewise.diff.changes import Change
from samewise.diff.classes import ChangeClass
from samewise.diff.documents import shown
from samewise.oracle.text import printable
from samewise.support.json import dumps

_MOST_ENTRIES = 8
_MOST_SUMMED_UP = 3
_MOST_IN_COMMENT = 60_000
"""GitHub takes 65,536 characters."""


@dataclass(frozen=True, slots=True)
class DiffReport:
    """The changes, and which of them fail the run."""

    changes: Sequence[Change]
    fails: Callable[[Change], bool]
    in_repository: Callable[[str], tuple[str, bool]]
    """Gives a file's path from the repository's root, and whether it is of an earlier revision."""
    verbose: bool = False

    @property
    def is_answer(self) -> bool:
        """Whether compatibility was checked, in which case harmless changes are abridged."""
        return any(change.answer is not None for change in self.changes)

    def _detailed_and_abridged(self) -> tuple[list[list[Change]], list[Change]]:
        """The changes to show in full, grouped by rename, and the changes to abridge."""
        groups: dict[object, list[Change]] = {}
        for index, change in enumerate(self.changes):
            groups.setdefault(change.rename or index, []).append(change)

        def matters(change: Change) -> bool:
            is_open = change.is_breaking and not change.accepted
            return self.verbose or is_open or self.fails(change) or not self.is_answer

        detailed = [kept for group in groups.values() if (kept := list(filter(matters, group)))]
        return detailed, [group[0] for group in groups.values() if not any(map(matters, group))]

    @property
    def passes(self) -> bool:
        """Whether the exit status is 0."""
        return not any(map(self.fails, self.changes))

    def summary(self) -> str:
        """The report's last line, which also says if `--fail-on` reversed the result."""
        if not self.changes:
            return "no change"
        agreed = sum(change.is_breaking and bool(change.accepted) for change in self.changes)
        breaking = sum(change.is_breaking for change in self.changes) - agreed
        failing = sum(map(self.fails, self.changes))
        if self.is_answer:
            unproven = sum(c.kind == ChangeClass.UNPROVEN and not c.accepted for c in self.changes)
            counted = [("breaking", breaking - unproven), ("unproven", unproven)]
            counted += ("accepted", agreed), ("harmless", len(self.changes) - breaking - agreed)
            verdict = "not compatible" if breaking else "compatible"
        else:
            counts = Counter(change.kind for change in self.changes if not change.accepted)
            counted = [(str(kind), counts[kind]) for kind in ChangeClass]
            counted.append(("accepted", len(self.changes) - counts.total()))
            verdict = "changes"
        if bool(failing) != bool(breaking):
            verdict = (
                f"fails by --fail-on, which names {failing}" if failing else "passes by --fail-on"
            )
        return f"{verdict}: " + ", ".join(f"{count} {word}" for word, count in counted if count)

    def text(self) -> str:
        (detailed, others), lines = self._detailed_and_abridged(), []
        for first, *parts in detailed:
            at = first.location
            lines += [f"{first.kind:<9} {first.id}  {at.file}:{at.line}  #{at.pointer}"]
            lines += (f"{'':<9} {detail}" for detail in _details(first, *parts))
        gist = [change.rename or change.message for change in others[:_MOST_SUMMED_UP]]
        gist += ["--verbose lists all"] if len(others) > _MOST_SUMMED_UP else []
        last = self.summary() + (f" ({'; '.join(gist)})" if gist and not detailed else "")
        return "\n".join(map(printable, [*lines, last]))

    def json(self) -> str:
        rows = ",\n".join(f"  {dumps(change.as_json())}" for change in self.changes)
        verdict = dumps({"passes": self.passes, "summary": self.summary()})[1:]
        return f'{{"changes": [\n{rows}\n], {verdict}' if rows else f'{{"changes": [], {verdict}'

    def markdown(self) -> str:
        """The report as a pull request comment.

        Text from a schema is put in code blocks, so that it cannot become a link, mention or tag.
        """
        (detailed, others), blocks = (
            self._detailed_and_abridged(),
            [f"**samewise diff**: {self.summary()}"],
        )
        for group in detailed:
            first, at = group[0], group[0].location
            head = f"**{first.kind}** `{first.id}`"
            blocks.append(
                f"{head}\n{_fenced([f'{at.file}:{at.line} #{at.pointer}', *_details(*group)])}"
            )
        if others and detailed:
            listed = _fenced([change.rename or change.message for change in others[:100]])
            blocks.append(f"<details><summary>{len(others)} more</summary>\n\n{listed}\n</details>")
        kept: list[str] = []
        for block in blocks:
            if sum(map(len, kept)) + len(block) > _MOST_IN_COMMENT:
                kept.append("The rest is too long for a comment.")
                break
            kept.append(block)
        return "\n\n".join([*kept, self.summary()] if detailed else kept)

    def github(self) -> str:
        """The report as GitHub Actions commands that annotate lines."""
        lines = []
        for group in self._detailed_and_abridged()[0]:
            first, at = group[0], group[0].location
            level = "error" if any(map(self.fails, group)) else "notice"
            # Lines of an earlier revision are not those of the checkout.
            path, is_past = self.in_repository(at.file)
            place = {"file": path} if is_past else {"file": path, "line": str(at.line)}
            place["title"] = f"samewise {first.id}"
            listed = ",".join(f"{key}={_escaped(x, ':,')}" for key, x in place.items())
            details = "\n".join(map(printable, _details(*group)))
            lines.append(f"::{level} {listed}::{_escaped(details)}")
        return "\n".join([*lines, self.summary()])


def _details(first: Change, *parts: Change) -> Iterator[str]:
    yield first.message
    if witness := first.witness:
        is_decision = first.kind == ChangeClass.DECISION and isinstance(witness.value, dict)
        if is_decision and isinstance(witness.value, dict):
            yield from (f"{label}: {shown(part)}" for label, part in witness.value.items())
        else:
            yield f"witness: {shown(witness.value, witness.path)}"
    if parts:
        yield "also: " + "; ".join(f"{part.id} at #{part.location.pointer}" for part in parts)
    if len(names := first.entries) > 1 and first.answer is not None:
        more = f" and {len(names) - _MOST_ENTRIES} more" if len(names) > _MOST_ENTRIES else ""
        yield f"reaches: {', '.join(names[:_MOST_ENTRIES])}{more}"
    if first.accepted:
        yield f"accepted: {first.accepted}"


def _fenced(lines: Sequence[str]) -> str:
    text = "\n".join(map(printable, lines))
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"


def _escaped(text: str, also: str = "") -> str:
    return re.sub(f"[%\r\n{also}]", lambda found: f"%{ord(found[0]):02X}", text)
