"""Compares two versions of a contract."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from samewise.diff import api, decisions
from samewise.diff.changes import Change, Location
from samewise.diff.classes import ChangeClass
from samewise.diff.validity import End, Validity
from samewise.diff.versions import Version
from samewise.oracle.assertions import identity
from samewise.oracle.text import brief
from samewise.schema.settings import ContractSpec
from samewise.support.garbage_collection import rare_collections
from samewise.support.graphs import reachable
from samewise.support.recursion import deep
from samewise.targets.registry import DEFAULT_LANGUAGES


@deep
@rare_collections()
def compare(
    before: ContractSpec, after: ContractSpec, languages: Sequence[str] = DEFAULT_LANGUAGES
) -> list[Change]:
    """Empty only if the schemas are the same JSON, and are read with the same effect."""
    # Under one name, so that order-v1.json and order-v2.json give one root type.
    old = Version(replace(before, name=after.name))
    new = Version(after, offset=len(old.contract.checks))
    validity = Validity(old, new)
    told: set[object] = set()
    changes = [*validity.changes(End(old, old.contract.root), End(new, new.contract.root), told)]
    changes += decisions.changes(validity, old, new)
    in_api, renamed = api.changes(old, new, languages, validity.meanings)
    changes += [*_of_definitions(validity, old, new, renamed, told), *in_api]
    if not changes and _contents(old) != _contents(new):
        message = "the schema is written differently, with the same verdicts, decisions and API"
        changes.append(Change("equivalent", ChangeClass.SAFE, Location.of(new.root), message))
    return sorted(changes, key=lambda change: list(ChangeClass).index(change.kind))


def _of_definitions(
    validity: Validity, old: Version, new: Version, renamed: Mapping[str, str], told: set[object]
) -> Iterator[Change]:
    """Each definition has a decoder of its own, whether or not the root uses it."""
    contract = old.contract
    tops = [contract.root, *([contract.decision.input] if contract.decision else [])]
    used = set(reachable((top.check for top in tops), lambda i: contract.checks[i].children))
    # Where the root has changed, the definitions that it uses would only repeat the news.
    covered = used if told else {top.check for top in tops}
    is_library = not contract.checks[contract.root.check].children
    operations = (start.node for start in old.bundle.entries.values() if start.is_operation)
    documents = {*old.bundle.roots, *operations}
    heirs = {entry.name: entry for entry in new.contract.entries}
    for entry in contract.entries:
        heir = heirs.get(renamed.get(entry.name, entry.name))
        if heir is None or entry.check in covered:
            continue
        is_document = is_library or old.node(entry.check) in documents
        for change in validity.changes(End(old, entry), End(new, heir), told):
            message = f"in {heir.name}, {change.message}"
            if is_document:
                yield replace(change, message=message, definition=heir.name)
            elif change.witness is None:
                yield replace(change, message=message)
            else:
                # No document of the contract is affected; only callers of that type's decoder.
                message += f", as {brief(change.witness.value, 120)} shows; the root is unaffected"
                yield Change(change.id, ChangeClass.API, change.location, message)


def _contents(version: Version) -> list[object]:
    return [identity(file.value) for file in version.bundle.files.values() if file.document.path]
