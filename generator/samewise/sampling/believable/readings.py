"""Chooses among a schema's alternatives: a branch of each union, and the conditions that apply."""

from collections.abc import Iterator

from samewise.frontends.nullable import OrNullSchema
from samewise.oracle.traversal import branches_of
from samewise.oracle.validator import Site
from samewise.sampling.believable.lookup import Lookup, Sites
from samewise.sampling.believable.scene import Scene
from samewise.sampling.scalars import stated
from samewise.schema.nodes import UNKNOWN_TAG
from samewise.support.json import Json

_CONDITIONAL = ("then", "else", "dependentSchemas", "dependencies")


class Readings:
    """The readings for one value. A branch that has been tried waits until the others have."""

    def __init__(self, lookup: Lookup, scene: Scene, null_share: float) -> None:
        self._lookup, self._scene, self._null_share = lookup, scene, null_share
        self._tried: dict[Site, int] = {}

    def draw(self, parts: Sites) -> Sites:
        """The parts with a branch of each union, and now and then with an `if` to be met."""
        parts = self.with_branches(parts)
        conditions = [part for part in parts if "if" in part.keywords and "then" in part.keywords]
        if conditions and self._scene.chance(0.3):
            holder, below = self._scene.random.choice(conditions), self._lookup.validator.below
            wider = self._lookup.outline((*parts, below(holder, "if"), below(holder, "then")))
            return self.with_branches(wider.parts) if wider.kinds else parts
        return parts

    def with_branches(self, parts: Sites) -> Sites:
        """The parts, with a branch of each union that has none among them yet."""
        done = 0
        while done < len(parts):
            holder, done = parts[done], done + 1
            for keyword in (word for word in ("oneOf", "anyOf") if word in holder.keywords):
                branches = branches_of(self._lookup.validator, holder, keyword)
                if not any(branch in parts for branch in branches):
                    # Its null is not tidy, so it is left to the last resorts.
                    count = 1 if isinstance(holder.contents, OrNullSchema) else None
                    parts = self._with_one_of(parts, branches[:count])
        return parts

    def _with_one_of(self, parts: Sites, branches: list[Site]) -> Sites:
        wants_null = self._scene.chance(self._null_share)

        def rank(branch: Site) -> tuple[bool, int, bool]:
            own = self._lookup.outline((branch,))
            is_unknown = any(UNKNOWN_TAG in part.written for part in own.parts)
            is_dull = own.is_deprecated or own.kinds == ("null",)
            return is_unknown, self._tried.get(branch, 0), is_dull and not wants_null

        self._scene.random.shuffle(branches)
        for branch in sorted(branches, key=rank):
            if (wider := self._lookup.outline((*parts, branch))).kinds:
                self._tried[branch] = self._tried.get(branch, 0) + 1
                return wider.parts
        return parts


def triggered(lookup: Lookup, parts: Sites, value: Json) -> list[Site]:
    """The conditional subschemas that apply to this value, and are not yet among the parts."""
    holders = (
        p for p in parts if "if" in p.keywords or not p.keywords.keys().isdisjoint(_CONDITIONAL)
    )
    applied = (part for each in holders for part in lookup.validator.outcome(each, value).parts)
    return [
        part.site for word, _, part in applied if word in _CONDITIONAL and part.site not in parts
    ]


def unwanted_names(lookup: Lookup, parts: Sites) -> set[str]:
    """The members that a `not`, or a branch of a `oneOf` that was not chosen, requires."""
    rivals = (lookup.outline((rival,)).parts for rival in _rivals(lookup, parts))
    required = {name for names in stated(parts, "required") for name in names}
    lacking = ([n for ns in stated(r, "required") for n in ns if n not in required] for r in rivals)
    return {names[0] for names in lacking if names}


def _rivals(lookup: Lookup, parts: Sites) -> Iterator[Site]:
    for part in parts:
        if "not" in part.keywords:
            yield (refused := lookup.validator.below(part, "not"))
            if "anyOf" in refused.keywords:
                yield from branches_of(lookup.validator, refused, "anyOf")
        if "oneOf" in part.keywords:
            branches = branches_of(lookup.validator, part, "oneOf")
            # A branch that declares members of its own is usually told apart by their values.
            yield from (b for b in branches if b not in parts and b.keywords.keys() == {"required"})
