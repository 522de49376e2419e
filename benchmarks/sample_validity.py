"""How many entries of the corpora get samples, and whether jsonschema-rs accepts them all.

    SAMEWISE_CORPUS=DIR python benchmarks/sample_validity.py [CORPUS...] [-n N] [--every K]

An entry is a schema's root, each of its definitions, and each part of an API's operations.
jsonschema-rs reads the file itself, with formats checked. It knows nothing of OpenAPI, so
`as_json_schema` spells out `nullable`, `readOnly`, `writeOnly` and `discriminator` for it first.
The exit status is 1 if a sample is invalid or under 99% of the entries get one.
"""

import argparse
import json
import os
import re
import sys
import time
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlsplit

import jsonschema_rs

from samewise.oracle.contract import Oracle
from samewise.oracle.text import write
from samewise.oracle.validator import Site
from samewise.sampling.believable.series import NotFound, Series
from samewise.schema.nodes import Envelope
from samewise.schema.settings import ContractSpec, Settings
from samewise.support.recursion import deep

CORPUS = Path(os.environ["SAMEWISE_CORPUS"])
STORE = CORPUS / "schemastore" / "schemas"
HOSTS = (
    "https://json.schemastore.org/",
    "http://json.schemastore.org/",
    "https://www.schemastore.org/",
)
TARGET = 0.99
OCTAL = re.compile(r"\\(0[0-7]{2})")
LEFT_OUT = {"request": "readOnly", "response": "writeOnly"}


def files(corpus: str) -> list[Path]:
    if corpus == "openapi":
        return sorted((CORPUS / "openapi").glob("*/*.json"))
    cases = sorted((CORPUS / "schemastore" / "cases").glob("*.json"))
    return [(c.parent / json.loads(c.read_bytes())[0]["schema_file"]).resolve() for c in cases]


def load(path: Path, edition: Any = 1) -> Oracle:
    settings = Settings(tuple((host, STORE) for host in HOSTS), edition=edition)
    return Oracle.of(ContractSpec("", (path,), settings))


def from_the_store(uri: str) -> Any:
    path = STORE / unquote(urlsplit(uri).path).rpartition("/")[2]
    return json.loads((path if path.exists() else Path(f"{path}.json")).read_bytes())


def as_json_schema(document: Any, direction: str | None) -> Any:
    """An API whose schemas say in plain JSON Schema what OpenAPI means by them."""

    def is_left_out(schema: Any, depth: int = 0) -> bool:
        if not isinstance(schema, dict) or direction is None or depth > 8:
            return False
        parts = [*schema.get("allOf", ())]
        if str(schema.get("$ref")).startswith("#/"):
            parts.append(document)
            for step in unquote(schema["$ref"]).split("/")[1:]:
                key = step.replace("~1", "/").replace("~0", "~")
                parts[-1] = parts[-1][int(key) if isinstance(parts[-1], list) else key]
        is_marked = schema.get(LEFT_OUT[direction]) is True
        return is_marked or any(is_left_out(part, depth + 1) for part in parts)

    def rewrite(value: Any, holder: str = "") -> Any:
        if isinstance(value, list):
            return [rewrite(item) for item in value]
        if not isinstance(value, dict):
            return value
        if holder in ("properties", "schemas", "definitions"):
            return {key: rewrite(member) for key, member in value.items()}
        found = {k: x if k in ("enum", "const") else rewrite(x, k) for k, x in value.items()}
        if not isinstance(found.get("required", []), list):
            del found["required"]  # That of a Swagger parameter, which is its own schema.
        if isinstance(found.get("pattern"), str):  # It has no octal escapes.
            found["pattern"] = OCTAL.sub(lambda m: f"\\x{int(m[1], 8):02x}", found["pattern"])
        if found.get("type") == "file":
            found["type"] = "string"
        if found.get("nullable") is True and isinstance(found.get("type"), str):
            found["type"] = [found["type"], "null"]
        if isinstance(found.get("discriminator"), dict) and "oneOf" in found:
            found["oneOf"] = [tagged(branch, found["discriminator"]) for branch in found["oneOf"]]
        members = value.get("properties")
        for name in members if isinstance(members, dict) else ():
            if is_left_out(members[name]):
                found["properties"][name] = {"not": {}}
                found["required"] = [x for x in found.get("required", ()) if x != name]
        return found

    return rewrite(document)


def tagged(branch: Any, discriminator: Any) -> Any:
    """A branch that takes only its own tags: those that map to it, or else its name."""
    if "$ref" not in branch:
        return branch
    name, mapping = branch["$ref"].rpartition("/")[2], discriminator.get("mapping", {})
    tags = [tag for tag, target in mapping.items() if target.rpartition("/")[2] == name] or [name]
    return {"allOf": [branch], "properties": {discriminator["propertyName"]: {"enum": tags}}}


class Judge:
    """jsonschema-rs, for the schemas of one file."""

    def __init__(self, path: Path) -> None:
        self._document, self._uri = json.loads(path.read_bytes()), HOSTS[0] + path.name
        self._registries: dict[str | None, Any] = {}
        self._validators: dict[tuple[str | None, str], Any] = {}
        version = str(self._document.get("openapi") or self._document.get("swagger") or "")
        self._is_api = bool(version)
        if version:
            self._kind: Any = jsonschema_rs.Draft202012Validator
            self._kind = jsonschema_rs.Draft4Validator if version < "3.1" else self._kind
        else:
            self._kind = jsonschema_rs.validator_cls_for(self._document)

    def faults(self, pointer: str, value: Any, direction: str | None = None) -> list[str]:
        if direction not in self._registries:
            schema = as_json_schema(self._document, direction) if self._is_api else self._document
            draft = getattr(jsonschema_rs, self._kind.__name__.removesuffix("Validator"))
            resources = [(self._uri, schema)]
            self._registries[direction] = jsonschema_rs.Registry(resources, draft, from_the_store)
        if (direction, pointer) not in self._validators:
            self._validators[direction, pointer] = self._kind(
                {"$ref": f"{self._uri}#{quote(pointer)}"},
                registry=self._registries[direction],
                retriever=from_the_store,
                validate_formats=True,
            )
        errors = self._validators[direction, pointer].iter_errors(value)
        return [f"{error.instance_path}: {error.message[-160:]}" for error in islice(errors, 1)]


def written_parts(site: Site, value: Any, is_made: bool = False) -> Iterator[tuple[str, Any]]:
    """Each part of a document with the pointer to its schema. Parameters have no joint one."""
    below, pointer = site.validator.below, site.node.origin
    is_made |= site.node.pointer.endswith(("/-", "-item")) or isinstance(site.contents, Envelope)
    if is_made and "$ref" in site.keywords:
        yield from written_parts(below(site, "$ref"), value)
    elif is_made and "properties" in site.keywords:
        for name, member in value.items():
            yield from written_parts(below(site, "properties", name), member, True)
    else:
        yield pointer, value


@deep
def survey(path: Path, count: int, edition: int, most_entries: int | None) -> Counter[str]:
    oracle, judge, tally = load(path, edition), Judge(path), Counter[str]()
    entries = [*([] if oracle.bundle.is_rootless else [None]), *oracle.bundle.entries]
    for entry in entries[:most_entries]:
        series, place = Series(oracle, entry), f"{path.name} {entry or '(root)'}"
        direction = None if entry is None else oracle.bundle.entries[entry].direction
        tally["entries"] += 1
        try:
            texts = [*map(write, islice(series.samples(0), count))]
        except NotFound:
            print(f"no sample: {place}")
            continue
        tally.update({"entries with samples": 1, "samples": len(texts)})
        for text in texts:
            parts = written_parts(series.oracle.root, json.loads(text))
            try:
                faults = [f for part in parts for f in judge.faults(*part, direction)]
            except ValueError as error:
                print(f"not judged: {place}: {str(error).splitlines()[0][:160]}")
                tally["not judged"] += len(texts)
                break
            tally["invalid"] += bool(faults)
            print(*(f"invalid: {place}: {fault}\n" for fault in faults[:1]), end="")
    return tally


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="*", default=["schemastore", "openapi"])
    parser.add_argument("-n", type=int, default=1, help="samples of each entry")
    parser.add_argument("--every", type=int, default=1, help="take one file in so many")
    parser.add_argument("--entries", type=int, help="take only a file's first entries")
    parser.add_argument("--edition", type=int, default=1)
    asked, has_failed = parser.parse_args(), False
    for corpus in asked.corpora:
        total, start, chosen = Counter[str](), time.process_time(), files(corpus)[:: asked.every]
        for path in chosen:
            total.update(survey(path, asked.n, asked.edition, asked.entries))
        share, seconds = (
            total["entries with samples"] / total["entries"],
            time.process_time() - start,
        )
        print(f"{corpus}: {len(chosen)} files, {dict(total)}, {share:.2%}, {seconds:.0f} s")
        has_failed |= share < TARGET or total["invalid"] > 0
    return int(has_failed)


if __name__ == "__main__":
    sys.exit(main())
