"""Reads a YAML file of documents, by the same rules as a schema, and gives each as JSON text."""

from pathlib import Path

from samewise.schema.text import yaml
from samewise.schema.text.reading import MAX_DEPTH, MAX_EXPANDED_BYTES
from samewise.support.documents import MAX_BYTES, InputDocument
from samewise.support.files import read_text
from samewise.support.json import dumps
from samewise.support.numbers import Exact
from samewise.support.recursion import deep


@deep
def read_yaml(path: Path) -> list[InputDocument]:
    """Each of several documents, with `---` between them, is known by its first line."""
    text = read_text(path, MAX_BYTES)
    found = yaml.parse(str(path), text, MAX_DEPTH, len(text) + MAX_EXPANDED_BYTES, Exact, many=True)
    return [
        InputDocument(str(path), line if len(found) > 1 else None, dumps(value).encode())
        for line, value in found
    ]
