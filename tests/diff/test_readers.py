"""Where `--compat` passes, each version's generated code reads what the other's writes."""

import copy
import dataclasses
import importlib
import json
import os
from contextlib import suppress

import pytest

import samewise
from random_schemas import Maker, edited
from samewise.conformance.derive.walk import Walk
from samewise.diff.compare import compare
from samewise.oracle.contract import Oracle
from samewise.oracle.text import encode
from samewise.sampling.sampler import Sampler
from samewise.schema.settings import ContractSpec, Settings
from samewise.support.recursion import deep
from toolkit import write_json

pytestmark = pytest.mark.slow

ROUNDS = int(os.environ.get("SAMEWISE_DIFF_ROUNDS", "24"))


def without_extras(model):
    """The model as a program would build it, from its fields alone."""
    inner = model.values() if isinstance(model, dict) else model
    if dataclasses.is_dataclass(model):
        if "JsonValue" in {f.name: f.type for f in dataclasses.fields(model)}.get("extras", ""):
            model.extras = {}
        inner = [getattr(model, field.name) for field in dataclasses.fields(model)]
    for part in inner if not isinstance(inner, str) and hasattr(inner, "__iter__") else ():
        without_extras(part)
    return model


def package(path, reader):
    name = f"{path.stem}_{reader}"
    files = samewise.generate(path, languages=["python"], settings=Settings(reader=reader))
    (path.parent / name).mkdir(exist_ok=True)
    for file, text in files.items():
        (path.parent / name / file.rpartition("/")[2]).write_text(text, "utf-8")
    importlib.invalidate_caches()
    return importlib.import_module(name)


@deep
def refusals(seed, folder):
    """Whether the change passes, and the documents that show it should not."""
    maker = Maker(seed)
    mode, reader = [("backward", "strict"), ("forward", "strict"), ("forward", "tolerant")][
        seed % 3
    ]
    schemas = [old := maker.root(), edited(maker, copy.deepcopy(old))]
    paths = [write_json(folder / f"pair{seed}v{n}.json", each) for n, each in enumerate(schemas)]
    specs = [ContractSpec("it", (path,), Settings(reader=reader), compat=mode) for path in paths]
    try:
        passes = not any(change.is_breaking for change in compare(*specs))
    except samewise.SamewiseError:
        return None, []
    writing = int(mode == "forward")
    writer, other = package(paths[writing], "strict"), package(paths[1 - writing], reader)
    oracle = Oracle.of(ContractSpec("it", (paths[writing],)))
    documents = [encode(d.value) for d in Walk(Sampler(oracle.validator)).drafts(oracle.root)]
    documents += (json.dumps(maker.document(old, old)) for _ in range(30))
    found = []
    for document in documents:
        with suppress(writer.ValidationError):
            writer.decode(text := writer.encode(without_extras(writer.decode(document))))
            try:
                other.decode(text)
            except other.ValidationError:
                found.append(text)
    return passes, found[:1]


def test_what_passes_is_read(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    results = {seed: refusals(seed, tmp_path) for seed in range(ROUNDS)}
    assert {seed: found for seed, (passes, found) in results.items() if passes and found} == {}
    # Some changes have to pass, and the documents have to be able to tell those that do not.
    assert sum(passes is True for passes, _ in results.values()) >= ROUNDS // 4
    assert any(found for _, found in results.values())
