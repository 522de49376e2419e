"""The small AsyncAPI documents of frontends/asyncapi/cases, with what is expected of each.

A case has a `document`, which is saved as it.yaml beside its other `files`. The rest is optional:

- `settings` to read it with, and `parser: false` if @asyncapi/parser refuses it, or leaves
  as they are written the keywords that we translate;
- `types`: every entry, with the name of its type;
- `valid` and `invalid`: values, by entry;
- `uses`: by channel, each operation with its direction and messages;
- `warnings`: a part of each warning. Without it there may be none.
"""

import os

from ruamel.yaml import YAML

from samewise.schema.settings import ContractSpec, Settings
from samewise.support.json import dumps, loads
from toolkit import ROOT, corpus, write_json

CASES = {
    name: case
    for path in sorted((ROOT / "tests" / "frontends" / "asyncapi" / "cases").glob("*.yaml"))
    for name, case in YAML(typ="safe").load(path).items()
}


def written(folder, case, name="it"):
    """Saves the case's files, and gives its contract."""
    document = {"info": {"title": "It", "version": "1"}} | case["document"]
    root = write_json(folder / f"{name}.yaml", document)
    for file, contents in case.get("files", {}).items():
        if isinstance(contents, str):
            (folder / file).write_text(contents)
        else:
            write_json(folder / file, loads(dumps(contents).replace("it.yaml", root.name)))
    return ContractSpec("it", (root,), Settings(**case.get("settings", {})))


def labelled(case):
    """Each entry and value of the case, and whether that is valid."""
    return [
        (entry, value, label == "valid")
        for label in ("valid", "invalid")
        for entry, values in case.get(label, {}).items()
        for value in values
    ]


def corpus_documents(step=1):
    """One real document in `step`, or with SAMEWISE_APIS=all every one."""
    paths = sorted((corpus() / "asyncapi").rglob("*.y*ml"))
    documents = [path for path in paths if path.parent.name != "common"]
    return documents[:: 1 if os.environ.get("SAMEWISE_APIS") == "all" else step]
