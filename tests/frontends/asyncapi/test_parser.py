"""Our channels, messages and merged traits are those that @asyncapi/parser finds."""

import json
import re
import shutil
from pathlib import Path

import pytest

from events import CASES, corpus_documents, written
from samewise.frontends.loading import load_contract
from samewise.schema.dialects import DIALECTS
from samewise.schema.settings import ContractSpec
from samewise.schema.subschemas import held_by
from samewise.support.json import dumps
from toolkit import require_tool, succeed, write_json

pytestmark = pytest.mark.corpus

PARSER = {"@asyncapi/parser": "3.6.3"}
DEPTH = 5
KEYWORDS = DIALECTS["7"].keywords
DIRECTIONS = {"publish": "receive", "subscribe": "send", "send": "send", "receive": "receive"}
REMOTE = re.compile(r"\$ref\W+https?:")


@pytest.fixture(scope="module")
def parse(tmp_path_factory, corpora):
    folder = tmp_path_factory.mktemp("parser")
    write_json(folder / "package.json", {"dependencies": PARSER})
    flags = "--no-audit", "--no-package-lock", "--ignore-scripts"
    succeed(require_tool("npm"), "install", *flags, cwd=folder)
    program = shutil.copy(Path(__file__).with_name("parse.cjs"), folder)

    def run(paths):
        # It would fetch them.
        assert not any(REMOTE.search(path.read_text("utf-8")) for path in paths)
        lines = succeed(require_tool("node"), program, 2 * DEPTH + 4, *paths).splitlines()
        return [dict(json.loads(line)) for line in lines]

    return run


def outline(schema, keywords_of, child_of, depth=DEPTH):
    """What a schema asserts down to a depth, by the steps to each keyword."""
    found = {}
    for keyword, argument in keywords_of(schema).items() if depth else ():
        if not (held := [steps for steps, _ in held_by(keyword, argument)]):
            found[keyword] = json.loads(dumps(argument))
        for steps in held:
            inner = outline(child_of(schema, steps), keywords_of, child_of, depth - 1)
            found["/".join(map(str, steps))] = inner
    return found


def their_message(message):
    def keywords_of(schema):
        if isinstance(schema, bool):
            return {} if schema else {"enum": []}
        return {key: value for key, value in schema.items() if key in KEYWORDS}

    def child_of(schema, steps):
        return child_of(schema[steps[0]], steps[1:]) if steps else schema

    schemas = {part: message[part] for part in ("payload", "headers")}
    return message | {k: x and outline(x, keywords_of, child_of) for k, x in schemas.items()}


def our_message(bundle, message):
    def followed(node):
        reference = node.keywords.get("$ref")
        return followed(bundle.resolve(node, reference, "$ref")) if reference else node

    def keywords_of(node):
        return {"enum": []} if node.contents is False else node.keywords

    def schema(entry):
        node = followed(bundle.entries[entry].node)
        return outline(node, keywords_of, lambda n, steps: followed(bundle.child(n, *steps)))

    return {
        "content_type": message.content_type,
        "correlation_id": message.correlation_id,
        "payload": message.payload_entry and schema(message.payload_entry),
        "headers": message.headers_entry and schema(message.headers_entry),
    }


def distinct(values):
    return sorted({json.dumps(value, sort_keys=True) for value in values})


def differences(path, theirs):
    """The keys of the channels that we read otherwise."""
    loaded = load_contract(ContractSpec("it", (path,)))
    ours = {channel.key: channel for channel in loaded.service.channels}
    assert ours.keys() == theirs.keys(), path

    def agrees(channel, other):
        def own(messages):
            return distinct(our_message(loaded.bundle, each) for each in messages)

        uses = [(use.direction, own(use.messages)) for use in channel.uses if not use.is_reply]
        operations = [
            (DIRECTIONS[action], distinct(map(their_message, messages)))
            for action, messages in other["operations"]
        ]
        found = channel.address, own(channel.messages), sorted(uses)
        messages = distinct(map(their_message, other["messages"]))
        return found == (other["address"], messages, sorted(operations))

    return [key for key, channel in ours.items() if not agrees(channel, theirs[key])]


def test_the_corpus(parse, corpora):
    paths = [path for path in corpus_documents() if not REMOTE.search(path.read_text("utf-8"))]
    pairs = zip(paths, parse(paths), strict=True)
    found = {
        path.relative_to(corpora / "asyncapi").as_posix()
        for path, theirs in pairs
        if differences(path, theirs)
    }
    assert len(paths) == 52
    # We repair `type: int` in the one, and a `$ref` among `properties` in the other.
    assert found == {"triggers/asgardeo/asyncapi.yml", "triggers/github/asyncapi.yml"}


def test_the_written_cases(parse, tmp_path):
    cases = {name: case for name, case in CASES.items() if case.get("parser", True)}
    paths = [written(tmp_path / str(n), case).roots[0] for n, case in enumerate(cases.values())]
    pairs = zip(cases, paths, parse(paths), strict=True)
    assert {name: keys for name, *pair in pairs if (keys := differences(*pair))} == {}
