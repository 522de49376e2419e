"""Finds the member of the payloads, or the header, that says which message a channel carries."""

import functools
import itertools
from collections.abc import Sequence

from samewise.ir import checks as c
from samewise.ir import shapes as s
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

    def tag(self, entries: Sequence[str | None], union: str | None = None) -> Tag:
        """The tag of the messages that have these entries. `union` is the entry of any of them."""
        arms = self._arms(self._contract.by_name[union].shape) if union else []
        branches = self._branches(self._contract.by_name[union].check) if union else []
        listed = [self._listed(entry, branches) if entry else {} for entry in entries]
        stated = {arm.tag[0] for arm in arms if arm.tag}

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

    def _listed(self, name: str, channel_branches: Sequence[c.CheckId]) -> Listed:
        """A tolerant reader's checks list no values, and a discriminator's child need not either.

        So its type is asked too, and its branch of the channel's union.
        """
        entry = self._contract.by_name[name]
        found = self._of_fields(entry.shape) | self._facts.tags(entry.check)
        tags = [arm.tag for arm in self._arms(entry.shape) if arm.tag and arm.tag[1]]
        for key in dict.fromkeys(key for key, _ in tags if key not in found):
            found[key] = frozenset(x for other, values in tags if other == key for x in values)
        if own := self._asserting(entry.check):
            holders = {x: parts for x in channel_branches if own <= (parts := self._asserting(x))}
            if holders:
                found |= self._facts.tags(min(holders, key=lambda branch: len(holders[branch])))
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
