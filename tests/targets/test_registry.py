"""A language is one folder, and the rest of samewise learns of it from the registry."""

import ast
import re
import sys
from dataclasses import replace

from samewise.build.renaming import as_named_in
from samewise.frontends.loading import load
from samewise.lower.contract import lower
from samewise.schema.settings import Settings
from samewise.targets.registry import TARGETS
from toolkit import ROOT, succeed

SOURCE = ROOT / "generator" / "samewise"


def words_of_code(path):
    """Its strings and imports, less the docstrings."""
    tree = ast.parse(path.read_bytes())
    prose = {id(node.value) for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            yield from (node.module or "").split(".")
        elif isinstance(node, ast.Constant) and id(node) not in prose:
            yield from re.findall(r"(?:^|(?<=[./]))\w+(?=$|[./])|[A-Z]\w+", str(node.value))


def test_no_module_names_a_language_but_those_in_its_folder():
    names = {word: t.name for t in TARGETS.values() for word in (t.name, t.title)}
    found = [
        (path.relative_to(SOURCE).as_posix(), word)
        for path in sorted(SOURCE.rglob("*.py"))
        for word in words_of_code(path)
        if word in names and not path.is_relative_to(SOURCE / "targets" / names[word])
    ]
    assert found == []


def test_the_format_schemas_and_docs_list_the_registry():
    succeed(sys.executable, ROOT / "scripts" / "languages", "--check")


def test_a_new_language_renames_types_only_in_its_own_output(saved):
    record = {"type": "object", "properties": {"a": {"type": "string"}}}
    path = saved("it.json", {"title": "It", "$defs": {"Box": record, "Crate": record}})
    contract = lower("it", load([path], Settings()))
    words = {"reserved_types": frozenset({"Box"}), "reserved_packages": frozenset({"it"})}
    new = replace(next(iter(TARGETS.values())), name="new", default=False, **words)
    renamed = as_named_in(new, contract, "it")
    assert (renamed.name, [e.name for e in renamed.entries]) == ("it_", ["It", "Box_", "Crate"])
    assert sorted(d.name for d in renamed.types.values()) == ["Box_", "Crate"]
    for target in TARGETS.values():
        assert (as_named_in(target, contract, "it") == contract) == (target.name != "rust")
