"""Scores claims about a cascade, such as missed_rate=0.05, with the calibration contract."""

import re
from collections.abc import Mapping
from dataclasses import replace

from samewise.apps.audit.figures import Audit
from samewise.apps.calibration.claims import Claim, ClaimReader
from samewise.apps.calibration.scoring import Scored, score
from samewise.apps.tables import cells
from samewise.bindings import prediction_calibration as contract
from samewise.support.errors import SamewiseError

_LOWER_IS_BETTER = ("missed_rate", "needless_rate", "escalation_rate")
METRICS = (*_LOWER_IS_BETTER, "auroc", "cheap_accuracy", "cascade_accuracy", "saving")


def parse(text: str, band: Mapping[str, float]) -> Claim:
    """Parses a --claim: METRIC=X is an estimate, and METRIC<=X and METRIC>=X are floors."""
    place = f"--claim {cells.quoted(text)}"
    found = re.fullmatch(r"([^<>=]*)([<>]?)=(.*)", text)
    metric = next((m for m in METRICS if found and cells.key(m) == cells.key(found[1])), None)
    if found is None or metric is None:
        fix = f"write METRIC=X, where METRIC is one of {', '.join(METRICS)}"
        raise SamewiseError(f"{place}: this is no claim that an audit can measure", fix=fix)
    try:
        claimed = cells.number(found[3], "point")
    except cells.CellError as error:
        raise error.at(place) from None
    if claimed > 1 or (claimed < 0 and metric != "saving"):
        raise SamewiseError(f"{place}: {metric} is a fraction", fix="write 0.05 or 5%")
    flags = {
        "metric": metric,
        "claimed": repr(claimed),
        "lower_is_better": str(found[2] == "<" if found[2] else metric in _LOWER_IS_BETTER),
        "intentional_floor": str(bool(found[2])),
    }
    return ClaimReader(band).from_flags(flags)


def measure(claim: Claim, audit: Audit) -> Scored:
    """Scores a claim against the audit's own figure for its metric."""
    labelled = audit.labels.labelled
    measures = {
        "escalation_rate": (audit.escalation_rate, audit.rows),
        "auroc": (audit.auroc, labelled),
        "cheap_accuracy": (audit.cheap_accuracy, labelled),
        "cascade_accuracy": (audit.strong.cascade.value if audit.strong else None, labelled),
        "saving": (audit.spend.saving if audit.spend else None, audit.rows),
    }
    for name, rate in (("missed_rate", audit.missed), ("needless_rate", audit.needless)):
        measures[name] = (rate.rate, rate.sample) if rate else (None, 0)
    value, sample = measures[claim.input.prediction.metric]
    measurement = contract.Measurement(
        realized=value or 0.0,
        source=audit.log,
        measured=value is not None,
        sample=0 if value is None else sample,
    )
    return score(replace(claim, input=replace(claim.input, measurement=measurement)))
