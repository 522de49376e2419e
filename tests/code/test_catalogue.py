"""A target's table of spellings matches the operations of its strategies exactly."""

import importlib
import re
import runpy
import sys
from collections import Counter

import pytest

from samewise.code.catalogue.core import SyntaxOps, TypeOps, ValueOps
from samewise.code.catalogue.strategies import TapeOps, TreeOps
from samewise.code.nodes import V
from samewise.code.operations import Family, OperationGroup
from samewise.code.spelling import SpellingError, check_table, spelled
from samewise.targets.registry import TARGETS
from toolkit import ROOT, run

PACKAGE = ROOT / "generator" / "samewise"
MODULES = {name: f"samewise.targets.{name}.strategies" for name in TARGETS}
STRATEGIES = {name: importlib.import_module(module).STRATEGIES for name, module in MODULES.items()}
each_target = pytest.mark.parametrize("language", TARGETS)


def table_of(spellings):
    """A table with a line for each variant."""
    table = {}
    for operation, spelling in spellings.items():
        if isinstance(operation.entry, Family):
            table.setdefault(operation.entry, {})[operation.variant] = spelling
        else:
            table[operation] = spelling
    return table


def fault_at_import(monkeypatch, language, table):
    monkeypatch.setattr(STRATEGIES[language].language, "SPELLINGS", table)
    with pytest.raises(SpellingError) as caught:
        runpy.run_path(sys.modules[MODULES[language]].__file__)
    return str(caught.value)


@each_target
def test_deleting_any_one_spelling_is_refused_by_name(language):
    strategies = STRATEGIES[language]
    whole, groups = dict(spelled(strategies.language.SPELLINGS)), strategies.operation_groups()
    assert len(whole) > 250
    check_table("it", table_of(whole), groups)
    for deleted in whole:
        table = table_of({op: text for op, text in whole.items() if op is not deleted})
        with pytest.raises(SpellingError) as caught:
            check_table("it", table, groups)
        assert str(caught.value) == f"it has no spelling for {deleted}: {deleted.meaning}"


@each_target
def test_a_missing_variant_fails_at_import(monkeypatch, language):
    spellings = dict(spelled(STRATEGIES[language].language.SPELLINGS))
    del spellings[TypeOps.SCALAR["number"]]
    fault = fault_at_import(monkeypatch, language, table_of(spellings))
    assert "has no spelling for TypeOps.SCALAR['number']" in fault


@each_target
def test_a_spelling_of_another_strategy_fails_at_import(monkeypatch, language):
    table = STRATEGIES[language].language.SPELLINGS
    (other,) = (op for op in (TreeOps.MEMBER, TapeOps.IS_TRUTH) if op not in table)
    fault = fault_at_import(monkeypatch, language, {**table, other: "{0}"})
    assert f"spells {other}, which none of its strategies uses" in fault


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ({ValueOps.HAS: "has({0}, {2})"}, "HAS with {2}, but its operands are: object, key"),
        ({SyntaxOps.COUNT_TRUE: "count({1*})"}, "COUNT_TRUE with {1*}"),
        ({ValueOps.SIZE: "len({0})"}, "ValueOps.SIZE takes a spelling for each variant"),
        ({ValueOps.HAS: {"object": "has({0})"}}, "ValueOps.HAS takes one spelling"),
        ({ValueOps.TAG: {"any object list": "{0}"}}, "ValueOps.TAG has no variant 'list'"),
        ({ValueOps.TAG: {"any object": "{0}", "any": "{1}"}}, "ValueOps.TAG['any'] twice"),
    ],
)
def test_a_malformed_line_fails_at_import(monkeypatch, line, fault):
    table = {**STRATEGIES["go"].language.SPELLINGS, **line}
    assert fault in fault_at_import(monkeypatch, "go", table)


def test_an_operation_takes_as_many_operands_as_it_declares():
    with pytest.raises(TypeError, match=r"ValueOps\.HAS takes"):
        STRATEGIES["go"].language.speller().apply(ValueOps.HAS, (V,))


def test_a_variant_that_is_never_to_be_asked_for_has_no_fallback():
    with pytest.raises(SpellingError, match="NEVER_ASKED"):
        STRATEGIES["python"].language.speller().apply(TypeOps.SCALAR["uuid"], ())


NEW_SCALAR = """
import importlib, sys, typing
from samewise.ir import shapes
shapes.ScalarName = typing.Literal[shapes.ScalarName, "quaternion"]
for module in sys.argv[1:]:
    try:
        importlib.import_module(module)
    except Exception as error:
        print(error)
"""


def test_a_new_scalar_has_to_be_spelled_by_every_target():
    said = run(sys.executable, "-c", NEW_SCALAR, *MODULES.values()).out
    for strategies in STRATEGIES.values():
        start = f"{strategies.language.__name__} has no spelling for"
        assert f"{start} TypeOps.SCALAR['quaternion']" in said
        assert f"{start} RuleOps.ORDER['quaternion']" in said
        assert re.search(rf"{start} \w+\.(LEAF_READER|CONVERT)\['quaternion'\]", said)


def test_every_entry_is_used():
    tables = {"spellings.py", "operations.py"}
    paths = (
        p for p in PACKAGE.rglob("*.py") if p.name not in tables and "catalogue" not in p.parts
    )
    code = "".join(path.read_text("utf-8") for path in paths)
    named = set(re.findall(r"\b\w+Ops\.[A-Z_0-9]+\b", code))
    entries = {entry.name for group in OperationGroup.__subclasses__() for entry in group.entries()}
    assert entries == named


def test_a_group_is_shared_only_if_several_targets_compose_it():
    users = Counter(group for each in STRATEGIES.values() for group in each.operation_groups())
    for group in OperationGroup.__subclasses__():
        is_shared = group.__module__.startswith("samewise.code.")
        assert users[group] > 1 if is_shared else users[group] == 1, group


def test_a_strategy_is_shared_only_if_several_targets_compose_it():
    composed = (filter(None, vars(each).values()) for each in STRATEGIES.values())
    users = Counter(base for own in composed for base in {b for each in own for b in each.mro()})
    shared = [
        each for each in users if each.__module__.startswith(("samewise.emit", "samewise.plan"))
    ]
    assert len(shared) > 20
    assert [each for each in shared if users[each] < 2] == []
