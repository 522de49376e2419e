"""Finds the member of the payloads, or the header, that says which message a channel carries."""

import functools
import itertools
from collections.abc import Iterable, Sequence

from samewise.ir import checks as c
from samewise.ir import shapes as s
from samewise.ir.channels import Channel
from samewise.ir.contract import Contract
from samewise.ir.facts import Facts
from samewise.lower.channels.parts import Parts
from samewise.support.identifiers import word_set, words

Listed = dict[str, frozenset[str]]
"""Members, each with the strings that are listed for it."""
Tag = tuple[str, list[tuple[str, ...]]]
"""A member, which is empty if there is none, and its values for each message."""

_ENDINGS = ("type", "kind", "event", "eventname", "messagename")
"""How a tag's name ends. A constant of another name, such as `specversion`, is no sign of one."""
_NOT_TAGS = word_set("contenttype datacontenttype cedatacontenttype mediatype mimetype")


class TagFinder:
    """Looks into the entries of one contract."""

    def __init__(self, contract: Contract, parts: Parts) -> None:
        self._contract, self._parts, self._facts = contract, parts, Facts.of(contract.checks)
        self._asserting = functools.cache(self._find_asserting)

    def tag(self, entries: Sequence[str | None], channel: Channel | None = None) -> Tag:
        """The tag of the payloads of this channel, or with none of the headers."""
        union = self._contract.by_name[channel.entry] if channel and channel.entry else None
        stated = {arm.tag[0] for arm in self._arms(union.shape) if arm.tag} if union else set()
        listed = [self._listed(entry) if entry else {} for entry in entries]
        # A lone payload is its channel's entry, which takes any tag that the payload takes.
        if channel and (len(entries) > 1 or not union):
            given = self._tagged_branches([union]) if union else []
            inherited = self._inherited(entries, listed, given or self._tagged_children)
            listed = [own | more for own, more in zip(listed, inherited, strict=True)]
            stated.update(*inherited)

        def groups(key: str) -> set[frozenset[str]]:
            return {each[key] for each in listed if key in each}

        def is_tag(key: str) -> bool:
            others = (x for x, own in zip(entries, listed, strict=True) if x and key not in own)
            if not key or any(key in self._parts.declared(entry) for entry in others):
                return False
            if len(found := groups(key)) > 1:
                return key in stated or sum(map(len, found)) == len(frozenset[str]().union(*found))
            is_usual = key in stated or _is_named_as_tag(key)
            return is_usual and all(len(values) == 1 for values in found)

        def rank(key: str) -> tuple[int, bool, bool, bool]:
            found = groups(key)
            are_constants = all(len(each) == 1 for each in found)
            return len(found), key in stated, are_constants, _is_named_as_tag(key)

        keys = filter(is_tag, dict.fromkeys(itertools.chain(*listed)))
        key = max(keys, key=rank, default="")
        return key, [(*sorted(each.get(key, ())),) if key else () for each in listed]

    def _arms(self, shape: s.Shape) -> Sequence[s.Arm]:
        body = s.body_of(self._contract.types, shape)
        if isinstance(body, s.Alias):
            return self._arms(body.item)
        return body.arms if isinstance(body, s.Union) else ()

    def _inherited(
        self, entries: Sequence[str | None], listed: Sequence[Listed], branches: Sequence[c.CheckId]
    ) -> list[Listed]:
        """The tags that a discriminator gives its children. Each goes to the most specific one."""
        found: list[Listed] = [{} for _ in entries]
        checks = (self._contract.by_name[x].check if x else None for x in entries)
        parts = [set() if check is None else self._asserting(check) for check in checks]
        for branch in branches:
            held = [i for i, own in enumerate(parts) if own and own <= self._asserting(branch)]
            most = max((len(parts[index]) for index in held), default=0)
            for index in (index for index in held if len(parts[index]) == most):
                for key, values in self._facts.tags(branch).items():
                    if key not in listed[index]:
                        found[index][key] = found[index].get(key, values) | values
        return found

    @functools.cached_property
    def _tagged_children(self) -> list[c.CheckId]:
        """The branches of named parents, for a channel whose own entry lacks them."""
        return self._tagged_branches(self._contract.by_name.values())

    def _tagged_branches(self, entries: Iterable[s.Entry]) -> list[c.CheckId]:
        """The branches that hold a schema, and require a tag of it which it does not list."""
        branches = (branch for entry in entries for branch in self._branches(entry.check))
        return [branch for branch in dict.fromkeys(branches) if self._adds_tag(branch)]

    def _adds_tag(self, branch: c.CheckId) -> bool:
        match self._contract.checks[branch].assertions:
            case [c.Type(), c.Required(keys=[key]), c.Members(), c.All([inner])]:
                return key in self._facts.tags(branch) and key not in self._facts.tags(inner)
        return False

    def _branches(self, check: c.CheckId) -> Sequence[c.CheckId]:
        match self._contract.checks[check].assertions:
            case [c.All([inner])]:
                return self._branches(inner)
            case [c.Choice(_, branches)]:
                return branches
        return ()

    def _find_asserting(self, check: c.CheckId) -> set[c.CheckId]:
        """The checks that an object cannot avoid, less those that only refer to others."""
        checks, parts = self._contract.checks, self._facts.parts([check], c.Kind.OBJECT)
        return {x for x in parts if not all(isinstance(a, c.All) for a in checks[x].assertions)}

    def _listed(self, name: str) -> Listed:
        """A tolerant reader's checks need not list the values, so the type is asked too."""
        entry = self._contract.by_name[name]
        found = self._of_fields(entry.shape) | self._facts.tags(entry.check)
        tags = [arm.tag for arm in self._arms(entry.shape) if arm.tag and arm.tag[1]]
        for key in dict.fromkeys(key for key, _ in tags if key not in found):
            found[key] = frozenset(x for other, values in tags if other == key for x in values)
        return {key: values for key, values in found.items() if values}

    def _of_fields(self, shape: s.Shape) -> Listed:
        body = s.body_of(self._contract.types, shape)
        if isinstance(body, s.Alias):
            return self._of_fields(body.item)
        fields = body.fields if isinstance(body, s.Record) else ()
        return {field.key: self._strings(field.shape) for field in fields if field.guard is None}

    def _strings(self, shape: s.Shape) -> frozenset[str]:
        match s.body_of(self._contract.types, shape) or shape:
            case s.Alias(item):
                return self._strings(item)
            case s.Const(value, s.STRING):
                return frozenset([str(value.json)])
            case s.Enum(s.STRING, values):
                return frozenset(str(value.json) for value, _ in values)
        return frozenset()


def _is_named_as_tag(key: str) -> bool:
    name = "".join(words(key)).lower()
    return name.endswith(_ENDINGS) and name not in _NOT_TAGS
