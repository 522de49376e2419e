"""Compares two versions of a contract."""

import functools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace

from samewise.diff import api, decisions
from samewise.diff.alignment.survey import Survey
from samewise.diff.changes import Change, Location
from samewise.diff.channels.comparison import ChannelComparison
from samewise.diff.channels.libraries import library_changes
from samewise.diff.classes import ChangeClass
from samewise.diff.compatibility import Pair, Versions, answers
from samewise.diff.http.operations import compare_operations
from samewise.diff.reach import Reach
from samewise.diff.renames import with_renames
from samewise.diff.unread import unread_changes
from samewise.diff.validity import End, Validity
from samewise.diff.versions import Version
from samewise.ir.shapes import Entry
from samewise.oracle.assertions import identity
from samewise.oracle.text import brief
from samewise.schema.settings import Compat, ContractSpec
from samewise.support.garbage_collection import no_collections, rare_collections, sparing_the_living
from samewise.support.graphs import reachable
from samewise.support.recursion import deep
from samewise.targets.registry import DEFAULT_LANGUAGES

_MANY_CHECKS = 5000


@deep
@rare_collections()
def compare(
    before: ContractSpec, after: ContractSpec, languages: Sequence[str] = DEFAULT_LANGUAGES
) -> list[Change]:
    """The changes between two versions of a contract, breaking ones first.

    An API is compared by operation or by channel, and anything else as `after.compat` asks. The
    list is empty only if the schemas are the same JSON, and their settings have the same effect.
    """
    # Under one name, so that order-v1.json and order-v2.json give one root type.
    before = replace(before, name=after.name)
    with ExitStack() as stack:
        with no_collections():
            old = Version(_strictly(before))
            is_api = bool(old.contract.service.operations or old.contract.service.channels)
            is_read = is_api or after.compat != "backward"
            reader = Version(before) if is_read and _strictly(before) != before else old
            new = Version(_strictly(after) if is_api or after.compat else after)
            if len(new.table.checks) > _MANY_CHECKS:
                stack.enter_context(sparing_the_living())
        if not (is_api or after.compat):
            return _sorted(_every_change(reader, new, languages))
        return _sorted(_compatibility_changes(Versions(old, new, reader), after.compat, languages))


def _strictly(spec: ContractSpec) -> ContractSpec:
    return replace(spec, settings=replace(spec.settings, reader="strict"))


def _sorted(changes: list[Change]) -> list[Change]:
    return sorted(changes, key=lambda c: (not c.is_breaking, list(ChangeClass).index(c.kind)))


def _every_change(old: Version, new: Version, languages: Sequence[str]) -> list[Change]:
    """Compares the versions on all documents, whoever wrote them. Used without `--compat`."""
    validity = Validity(old, new)
    seen: set[object] = set()
    changes = [*validity.changes(End(old, old.contract.root), End(new, new.contract.root), seen)]
    changes += (*decisions.of_input(validity, old, new), *decisions.changes(validity, old, new))
    in_api, renamed, renames = api.changes(old, new, languages, validity)
    changes += _of_definitions(validity, old, new, renamed, seen)
    changes += (change for change in in_api if change.id not in api.ADDITIONS)
    changes += (*unread_changes(old, new), *library_changes(old, new))
    message = "the schema is written differently, with the same verdicts, decisions and API"
    return _with_entries(with_renames(changes, renames), old, new) or _if_rewritten(
        old, new, message
    )


def _compatibility_changes(
    versions: Versions, compat: Compat | None, languages: Sequence[str]
) -> list[Change]:
    """Compares the versions on the documents that one writes and the other reads."""
    old, new = versions.old, versions.new
    pairs, changes = compare_operations(versions) if old.contract.service.operations else ([], [])
    channels = ChannelComparison(versions, compat)
    validity = Validity(*dict.fromkeys((old, new, versions.reader)))
    changes += channels.changes(validity)
    in_api, renamed, renames = api.changes(old, new, languages, validity)
    pairs += (*channels.pairs, *_documents(versions, compat or "backward", renamed))
    survey = Survey(versions, validity.prover, pairs)
    changes += (*answers(validity, versions, [*pairs, *survey.embedded]), *unread_changes(old, new))
    surveyed = _without_repeats(survey.changes(), changes)
    seen = {(change.id, change.location) for change in surveyed}
    if any(change.id == "content-changed" for change in surveyed):
        # Validation finds it harmless that base64 is no longer checked. The survey does not.
        changes = [c for c in changes if c.is_breaking or c.id != "content-changed"]
    others = (*decisions.changes(validity, old, new), *in_api, *library_changes(old, new))
    changes += (replace(c, answer=c.is_breaking) for c in others if (c.id, c.location) not in seen)
    if found := _with_entries(with_renames([*changes, *surveyed], renames), old, new):
        return found
    message = "the text differs, and nothing that is compared does"
    return [replace(change, answer=False) for change in _if_rewritten(old, new, message)]


def _without_repeats(surveyed: Iterable[Change], changes: list[Change]) -> list[Change]:
    """Leaves out a changed format or encoding where a check or a field is known to break there."""
    known = {(c.location.file, *name) for c in changes if c.is_breaking for name in c.names}
    return [c for c in surveyed if (c.location.file, c.id, c.location.pointer) not in known]


def _documents(versions: Versions, compat: Compat, renamed: Mapping[str, str]) -> Iterator[Pair]:
    """The pairs to compare: the roots, the decision's inputs, and a library's definitions."""
    old, new, reader = (v.contract for v in (versions.old, versions.new, versions.reader))
    bundle, node = versions.old.bundle, versions.old.table.node

    def pair(name: str | None, was: Entry, now: Entry, read: Entry) -> Pair:
        return Pair(name, was, now, compat != "forward", None if compat == "backward" else read)

    is_api = bundle.is_rootless
    if not is_api:
        yield pair(None, old.root, new.root, reader.root)
    if old.decision and new.decision and reader.decision and old.decision.input != old.root:
        ends = old.decision.input, new.decision.input, reader.decision.input
        yield pair(ends[1].name, *ends)
    is_served = bool(old.service.operations or old.service.channels)
    is_library = not is_served and (is_api or not old.checks[old.root.check].children)
    successors = {entry.name: entry for entry in new.entries}
    for name, entry in old.by_name.items():
        successor = new.by_name.get(name) or successors.get(renamed.get(entry.name, ""))
        if successor and (is_library or node(entry.check) in bundle.roots):
            yield pair(name, entry, successor, reader.by_name[name])


def _if_rewritten(old: Version, new: Version, message: str) -> list[Change]:
    """The change `equivalent` if the schemas' JSON differs, for when no other change was found."""
    if old.is_vendored or new.is_vendored or _contents(old) == _contents(new):
        return []
    return [Change("equivalent", ChangeClass.SAFE, Location.of(new.root), message)]


def _with_entries(changes: list[Change], old: Version, new: Version) -> list[Change]:
    """Gives each change that names no entries those entries whose schemas contain it."""
    reach = functools.cache(Reach)

    def entries(at: Location) -> tuple[str, ...]:
        return reach(new).entries(at) or reach(old).entries(at)

    return [replace(c, entries=c.entries or entries(c.location)) for c in changes]


def _of_definitions(
    validity: Validity,
    old: Version,
    new: Version,
    renamed: Mapping[str, str],
    seen: set[object],
) -> Iterator[Change]:
    """The changes in named definitions, each of which has a decoder even if it is unused."""
    contract = old.contract
    tops = [contract.root, *([contract.decision.input] if contract.decision else [])]
    used = set(reachable((top.check for top in tops), lambda i: contract.checks[i].children))
    # Where the root has changed, the definitions that it uses would repeat those changes.
    covered = used if seen else {top.check for top in tops}
    is_library = old.bundle.is_rootless or not contract.checks[contract.root.check].children
    documents = set(old.bundle.roots)
    successors = {entry.name: entry for entry in new.contract.entries}
    for entry in contract.entries:
        successor = successors.get(renamed.get(entry.name, entry.name))
        if successor is None or entry.check in covered:
            continue
        is_document = is_library or old.node(entry.check) in documents
        for change in validity.changes(End(old, entry), End(new, successor), seen):
            message = f"in {successor.name}, {change.message}"
            if is_document:
                yield replace(change, message=message, definition=successor.name)
            elif change.witness is None:
                yield replace(change, message=message)
            else:
                # No document of the contract is affected; only callers of that type's decoder.
                message += f", as {brief(change.witness.value, 120)} shows; the root is unaffected"
                yield Change(change.id, ChangeClass.API, change.location, message)


def _contents(version: Version) -> list[object]:
    return [identity(file.value) for file in version.bundle.files.values() if file.document.path]
