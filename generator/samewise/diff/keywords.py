"""Describes a gap in a proof in the schema's own terms: a keyword, a place and a sentence."""

from dataclasses import dataclass

from samewise.diff.changes import Location
from samewise.diff.documents import quoted
from samewise.diff.proof.constraints import OtherKey
from samewise.diff.proof.gaps import Gap, Route
from samewise.diff.versions import Version
from samewise.ir import checks as c
from samewise.lower.checks.formats import FORMAT_KEYWORDS
from samewise.oracle.text import brief
from samewise.oracle.traversal import conjuncts
from samewise.oracle.validator import Outcome
from samewise.schema.nodes import Node
from samewise.support.json import join_pointer, split_pointer

_KEYWORDS: dict[type, str] = {
    c.Type: "type",
    c.Matches: "pattern",
    c.Unique: "uniqueItems",
    c.Keys: "propertyNames",
    c.Contains: "contains",
    c.Not: "not",
    c.If: "if",
}
_REPORTED_AS = {
    "contains": ("contains", "minContains", "maxContains"),
    "if": ("then", "else"),
    "format": FORMAT_KEYWORDS,
}


@dataclass(frozen=True, slots=True)
class Demand:
    """A constraint that one version puts on a value, and the other may not."""

    node: Node
    keyword: str | None
    """The constraint's keyword, or None if it is a whole subschema."""
    member: str | None = None
    """The member that is required, or forbidden."""

    @staticmethod
    def of(gap: Gap, version: Version) -> "Demand":
        """The constraint of `version` at which a proof failed."""
        node, wanted = version.node(gap.check), gap.assertion
        match wanted:
            case None:
                step = gap.route[-1][1] if gap.route and node.contents is False else None
                return Demand(node, None, step if isinstance(step, str) else None)
            case c.Required(keyword, (key,)):
                return Demand(node, keyword, key)
            case c.Unevaluated(kind):
                return Demand(
                    node, f"unevaluated{'Items' if kind == c.Kind.ARRAY else 'Properties'}"
                )
            case c.Bound(keyword) if keyword in FORMAT_KEYWORDS:
                return Demand(node, "format")
            case c.Among() | c.Bound() | c.MultipleOf() | c.Size() | c.Format() | c.Choice():
                return Demand(node, wanted.keyword)
        return Demand(node, _KEYWORDS.get(type(wanted)))

    def is_broken_in(self, failure: Outcome) -> bool:
        """Whether a failed validation outcome is a breach of this constraint."""
        at, value = failure.site.node, failure.value
        has_member = isinstance(value, dict) and self.member in value
        if self.keyword is None:
            # The oracle reports `additionalProperties: false` and its like at the container.
            inner = (join_pointer(at.pointer, fault) for fault in failure.faults)
            closed = at.document is self.node.document and self.node.pointer in inner
            return at is self.node or (closed and (self.member is None or has_member))
        if at is not self.node or has_member:
            return False
        broken = {*failure.faults, *(k for k, _, part in failure.parts if not part.valid)}
        if self.keyword in ("anyOf", "oneOf", "not", "contains"):
            broken = set(failure.faults)
        return not broken.isdisjoint(_REPORTED_AS.get(self.keyword, (self.keyword,)))

    def id(self, gap: Gap, *, narrowed: bool) -> str:
        """The id of the change that adds this constraint if `narrowed`, or else removes it."""
        if isinstance(gap.assertion, c.Format) and gap.assertion.name == "byte":
            return "content-changed"  # As where base64 is not checked, under either keyword.
        if self.keyword is not None:
            return f"{self.keyword}-{'narrowed' if narrowed else 'widened'}"
        if self.node.contents is False:
            return "value-forbidden" if narrowed else "value-allowed"
        return "schema-narrowed" if narrowed else "schema-widened"

    def location(self, gap: Gap, other: Version) -> Location:
        """The place in a schema file at which to report the change."""
        if self.keyword is None and self.member is not None:
            # Where the member is declared says more than the `false` that it now falls under.
            for site in other.sites(gap.known.passes):
                if split_pointer(site.node.pointer)[-2:] == ["properties", self.member]:
                    return Location.of(site.node)
        return Location.of(self.node, *filter(None, [self.keyword]))

    def sentence(self, gap: Gap, other: Version, *, narrowed: bool) -> str:
        """The change's message. `other` is the version that lacks the constraint."""
        where, now = path_of(gap.route), "now" if narrowed else "no longer"
        if self.keyword is None and self.node.contents is False:
            return f"{where} is {'no longer' if narrowed else 'now'} allowed"
        if self.keyword is None:
            return f"{where} {now} has to fit this schema"
        if isinstance(gap.assertion, c.Required):
            when = "" if gap.assertion.when is None else f" beside {brief(gap.assertion.when)}"
            return f"{where} {now} requires {brief(self.member)}{when}"
        if gap.assertion is None or c.in_place(gap.assertion) or c.below(gap.assertion):
            return f"`{self.keyword}` allows {'less' if narrowed else 'more'} for {where}"
        sites = conjuncts(other.validator, other.sites(gap.known.passes))
        said = (s.node.written if self.keyword == "contentEncoding" else s.keywords for s in sites)
        theirs = [keywords[self.keyword] for keywords in said if self.keyword in keywords]
        pair = [
            quoted(theirs[0], 80) if theirs else "absent",
            quoted(self.node.contents[self.keyword], 80),
        ]
        before, after = pair if narrowed else pair[::-1]
        if before == after:
            return f"`{self.keyword}` {before} {now} applies to {where}"
        return f"`{self.keyword}` for {where} was {before}, and is {after}"


def path_of(route: Route) -> str:
    """A route as a JSON Pointer for a message, with `*` for any undeclared key."""
    steps = ("*" if isinstance(step, OtherKey) else step for _, step in route)
    return join_pointer("", *steps) or "the document"
