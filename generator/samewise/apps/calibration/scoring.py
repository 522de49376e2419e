"""Asks the contract for each claim's verdict, and says when a run fails."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from decimal import ROUND_CEILING, ROUND_FLOOR, Context

from samewise.apps.calibration.claims import Claim
from samewise.bindings import prediction_calibration as contract

Verdict = contract.Verdict


@dataclass(frozen=True, slots=True)
class Scored:
    """A claim with the contract's score for it."""

    claim: Claim
    score: contract.Score

    @property
    def prediction(self) -> contract.Prediction:
        return self.claim.input.prediction

    @property
    def is_misrecorded(self) -> bool:
        """Whether the claim came with a verdict that differs from the computed one."""
        return self.claim.input.verdict not in (None, self.score.verdict)

    @property
    def suggestion(self) -> float | None:
        """The value to claim instead of an over-claimed estimate, or None for any other claim.

        It is the measured value, rounded to three digits in the worse direction.
        """
        if self.score.verdict is not Verdict.OVER_CLAIM or self.prediction.intentional_floor:
            return None
        rounding = ROUND_CEILING if self.prediction.lower_is_better else ROUND_FLOOR
        realized = repr(self.claim.input.measurement.realized)
        return float(Context(prec=3, rounding=rounding).create_decimal(realized))

    def envelope(self) -> contract.Calibration:
        """The claim with its computed verdict, in the form in which the contract stores it."""
        given = self.claim.input
        return contract.Calibration(
            version=given.version,
            prediction=given.prediction,
            measurement=given.measurement,
            band=given.band,
            verdict=self.score.verdict,
            calib_err=self.score.calib_err,
            # A remark written for another verdict would now mislead.
            reason=None if self.is_misrecorded else given.reason,
        )


def score(claim: Claim) -> Scored:
    return Scored(claim, contract.decide(claim.input).output)


def failures(results: Sequence[Scored], fail_on: Collection[str]) -> list[str]:
    """The reasons for which the run should exit with 1. Empty if it succeeds."""
    verdicts = {result.score.verdict for result in results}
    reasons = [
        f"{r.claim.place}: {r.prediction.metric} is recorded as {r.claim.input.verdict},"
        f" but scores {r.score.verdict}"
        for r in results
        if r.is_misrecorded
    ]
    if verdicts == {Verdict.INSUFFICIENT}:
        reasons.append("nothing could be scored")
    return reasons + [f"--fail-on {verdict}" for verdict in sorted(verdicts) if verdict in fail_on]
