"""A front end plugs in through one protocol, and leaves what it reads as it was."""

from copy import deepcopy

import pytest

from apis import api, record, ref
from samewise.frontends.jsonschema.front_end import JsonSchemaFrontEnd
from samewise.frontends.loading import FRONT_ENDS, load, load_contract
from samewise.frontends.protocol import Description
from samewise.lower.contract import lower
from samewise.oracle.validator import Validator
from samewise.schema.nodes import Node, Start
from samewise.schema.settings import ContractSpec, Settings
from samewise.schema.text.reading import parse

TEXT = {"type": "string"}
CAT = {"properties": {"kind": {"enum": ["cat"]}, "name": TEXT | {"nullable": True}}}
PET = {"oneOf": [ref("Cat")], "discriminator": {"propertyName": "kind"}}


class Letters(JsonSchemaFrontEnd):
    """A made-up kind of document, with a schema for each letter."""

    def claims(self, top, dialect):
        return "letters" in top.value

    def open(self, top, dialect):
        node = Node(top.value, top.document, "", top.document.uri, dialect)
        self.bundle.index.resources[top.document.uri] = node
        return node

    def describe(self, top, keeps):
        names = [name for name in top.contents["letters"] if keeps([name])]
        entries = {name: Start(self.bundle.child(top, "letters", name)) for name in names}
        return Description(top, entries=entries)


def test_a_new_kind_of_document_needs_nothing_below_its_front_end(saved):
    path = saved("it.json", {"letters": {"A": record("n", n={"type": "integer"}), "B": TEXT}})
    loaded = load_contract(ContractSpec("it", (path,)), (Letters, *FRONT_ENDS))
    assert [*lower("it", loaded.bundle).by_name] == ["A", "B"]
    start = loaded.bundle.entries["A"].node
    assert Validator(loaded.bundle).errors(start, {"n": "1"}) == [("/n", "type")]


@pytest.mark.parametrize(
    ("document", "named"),
    [
        ({"components": {"schemas": {"Cat": CAT}}} | PET, "#/components/schemas/Cat"),
        (api(ref("Pet"), Pet=PET, Cat=CAT), "#/components/schemas/Cat"),
    ],
)
def test_loading_changes_no_value_that_was_read(saved, monkeypatch, document, named):
    read = []

    def watched(source):
        read.append(parse(source))
        return read[-1]

    monkeypatch.setattr("samewise.schema.files.parse", watched)
    settings = Settings(implied_types=True, nullable=True, reader="tolerant")
    spec = ContractSpec("it", (saved("it.json", document),), settings, ((named, "Tom"),))
    contract = lower("it", load_contract(spec).bundle)
    assert "Tom" in contract.names
    assert read == [deepcopy(document)]


def test_a_contract_has_its_operations_and_the_entries_of_their_parts(saved):
    loaded = load_contract(ContractSpec("it", (saved("it.json", api(TEXT)),)))
    service = lower("it", loaded.bundle, service=loaded.service).service
    (operation,) = service.operations
    assert (operation.method, operation.path) == ("POST", "/it")
    assert service.entries[operation, "200", "application/json"] == "POST /it 200"


def test_nullable_admits_null_beside_an_implied_type(saved):
    bundle = load([saved("it.json", api(CAT | {"nullable": True}))], Settings(edition=2))
    validator, start = Validator(bundle), bundle.entries["POST /it 200"].node
    assert [validator.is_valid(start, value) for value in (None, {}, 1)] == [True, True, False]
