"""Imports point one way."""

import re

import pytest

from toolkit import ROOT

APPLICATIONS = {"cli", "conformance", "evolve", "calibration", "cascade"}


@pytest.mark.parametrize(
    ("folder", "forbidden"),
    [
        ("schema", {*APPLICATIONS, "targets", "contract", "rules"}),
        ("contract", {*APPLICATIONS, "targets"}),
        ("rules", {*APPLICATIONS, "targets"}),
        ("targets", APPLICATIONS),
        ("conformance/oracle", {"targets", "contract", "rules"}),
    ],
)
def test_a_layer_imports_nothing_above_it(folder, forbidden):
    texts = (
        path.read_text("utf-8") for path in (ROOT / "generator/samewise" / folder).rglob("*.py")
    )
    imported = {
        name for text in texts for name in re.findall(r"(?:from|import) samewise\.(\w+)", text)
    }
    assert imported
    assert not imported & forbidden
