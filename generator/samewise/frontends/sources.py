"""Finds every subschema and file that a contract is made from."""

from contextlib import suppress
from pathlib import Path

from samewise.frontends.loading import Loader
from samewise.schema.bundle import Bundle
from samewise.schema.nodes import Node
from samewise.schema.root_paths import split_root
from samewise.schema.settings import ContractSpec
from samewise.schema.subschemas import REFERENCES, subschemas
from samewise.support.errors import SamewiseError
from samewise.support.graphs import reachable
from samewise.support.recursion import deep


def every_node(bundle: Bundle) -> list[Node]:
    """All subschemas of the roots and of each file that they lead to, used or not.

    An API's operations are left out: loading has already followed all their references.
    """

    def neighbours(node: Node) -> list[Node]:
        if not isinstance(node.contents, dict):
            return []
        found = [bundle.child(node, *s) for s, _ in subschemas(node.contents, node.dialect)]
        decision = node.contents.get("x-decision")
        for role in ("input", "output") if isinstance(decision, dict) else ():
            with suppress(SamewiseError, KeyError):
                found.append(bundle.child(node, "x-decision", role))
        for keyword in REFERENCES:
            if isinstance(reference := node.keywords.get(keyword), str):
                # A reference that nothing uses may dangle. Generation reports those that matter.
                with suppress(SamewiseError):
                    found.append(bundle.resolve(node, reference, keyword))
        if not node.pointer or any(keyword in node.keywords for keyword in REFERENCES):
            found += bundle.documents
        return [inner for inner in found if inner.document.path is not None]

    return reachable(bundle.roots, neighbours)


@deep
def source_files(spec: ContractSpec) -> set[Path]:
    """The schema files of a contract, as far as they can be read."""
    loader = Loader(spec.settings)
    bundle = loader.bundle
    with suppress(SamewiseError):
        loader.load(spec.roots)
        every_node(bundle)
    roots = (split_root(root)[0] for root in spec.roots)
    return {*roots, *(top.document.path for top in bundle.documents if top.document.path)}
