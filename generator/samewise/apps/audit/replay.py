"""Runs each row of a log through the escalation contract."""

from collections.abc import Mapping
from dataclasses import dataclass, fields

import numpy as np

from samewise.apps.audit.arrays import Flags, Floats, Indexes
from samewise.apps.audit.table import Table
from samewise.apps.tables.printing import shown
from samewise.bindings import escalation
from samewise.support.errors import SamewiseError

REASONS = tuple(escalation.Reason)
_MEMBERS = tuple(field.name for field in fields(escalation.Candidate))


@dataclass(frozen=True, slots=True)
class Replay:
    """The escalation contract's result for each row."""

    escalates: Flags
    reason: Indexes
    """Each row's reason, as an index into REASONS."""
    verifier_agrees: Floats


def replay(table: Table, policy: Mapping[str, object]) -> Replay:
    """Decides each row with the contract. Members of `policy` override the row's own policy."""
    if table.source.kind == "csv":
        cause = "a replay reads nested members, which CSV does not have"
        raise SamewiseError(cause, file=table.source.name, fix="use JSON Lines or Parquet")
    escalates, reasons, agrees = [], [], []
    for index, record in table.records():
        document = _without_nulls({name: record.get(name) for name in _MEMBERS})
        if isinstance(own := document.get("policy", {}), dict):
            document["policy"] = {**_without_nulls(own), **policy}
        try:
            candidate = escalation.CandidateCodec.from_value(document)
        except escalation.ValidationError as refusal:
            cause = f"the escalation contract refuses this row: {shown(str(refusal))}"
            raise table.error(index, cause) from None
        outcome = escalation.decide(candidate).output
        escalates.append(outcome.verdict is escalation.Verdict.ESCALATE)
        reasons.append(REASONS.index(outcome.reason))
        agrees.append(candidate.verifier.agrees if candidate.verifier else np.nan)
    return Replay(np.array(escalates), np.array(reasons), np.array(agrees, dtype=float))


def _without_nulls(members: Mapping[str, object]) -> dict[str, object]:
    """Parquet and most loggers write null for a member that is absent."""
    return {name: value for name, value in members.items() if value is not None}
