"""Answers a bundle's questions on the Schema Objects of an API's files."""

from samewise.frontends.schema_objects.schemas import ApiSchemas
from samewise.schema.bundle import Bundle
from samewise.schema.nodes import Node


class SchemaObjectReader:
    """The base of the front ends for APIs. They share their schemas, which refer to each other."""

    def __init__(self, bundle: Bundle) -> None:
        earlier = (each for each in bundle.readers if isinstance(each, SchemaObjectReader))
        self.bundle = bundle
        self.schemas: ApiSchemas = next((x.schemas for x in earlier), None) or ApiSchemas(bundle)

    def schema_at(self, resource: Node, steps: list[str]) -> Node:
        return self.schemas.at(resource, steps)

    def adopt(self, stray: Node) -> Node:
        return self.bundle.index.add(stray, identify=False)[0]

    def complete(self, target: Node) -> None:
        if not self.schemas.is_settled(target):
            self.schemas.settle([target])
            self.schemas.findings.raise_any()
