"""The signal's scale and levels, and which of them a threshold escalates."""

import bisect
import math
from dataclasses import dataclass

import numpy as np

from samewise.apps.audit.arrays import Floats, Indexes
from samewise.apps.audit.columns import word_rank
from samewise.apps.audit.figures import Level
from samewise.apps.tables import cells
from samewise.bindings import escalation
from samewise.support.errors import SamewiseError

CERTAINTIES = tuple(word.value for word in reversed(escalation.Certainty))
DEFAULT_THRESHOLD = escalation.PolicyCodec.from_value({}, defaults=True).threshold or 0.0


@dataclass(frozen=True, slots=True)
class Signal:
    """The column that decides escalation, such as a confidence, with each row's level."""

    name: str
    words: tuple[str, ...]
    """The words of a verbal signal, from least trusted to most. Empty for a number."""
    sign: int
    """A score is the value times this, so that a low score is always the one to escalate."""
    scores: Floats
    """The distinct scores, rising. Minus infinity stands for no signal."""
    level: Indexes
    """Each request's place in `scores`."""

    @classmethod
    def of(cls, name: str, values: Floats, words: tuple[str, ...] = (), sign: int = 1) -> "Signal":
        """Ranks a column's values into levels. NaN stands for no signal."""
        scores = np.where(np.isnan(values), -np.inf, values * sign + 0.0)
        distinct = np.unique(scores)
        # Searching a few levels is quicker than ranking every row, and searching many is slower.
        if len(distinct) <= 1000:
            return cls(name, words, sign, distinct, np.searchsorted(distinct, scores))
        return cls(name, words, sign, *np.unique(scores, return_inverse=True))

    @property
    def has_empty(self) -> bool:
        """Whether some row has no signal. Those rows then make up level 0."""
        return math.isinf(self.scores[0])

    @property
    def is_confidence(self) -> bool:
        """Whether the signal is a number from 0 to 1 for which higher is better."""
        rated = self.scores[self.has_empty :]
        return not self.words and self.sign == 1 and bool(((rated >= 0) & (rated <= 1)).all())

    def written(self, level: int) -> Level:
        """The value of a level as the log writes it, or None for the empty level."""
        score = float(self.scores[level])
        if math.isinf(score):
            return None
        return self.words[int(score)] if self.words else score * self.sign + 0.0

    def cut(self, threshold: float | str) -> int:
        """How many of the lowest levels escalate at `threshold`. The empty level always does."""
        if isinstance(threshold, str):
            return int(np.searchsorted(self.scores, self.words.index(threshold)))
        if not self.is_confidence:
            return int(np.searchsorted(self.scores, threshold * self.sign))
        policy = escalation.Policy(threshold=threshold)

        def is_kept(score: float) -> bool:
            confidence = None if math.isinf(score) else float(score)
            return _accepts(escalation.Candidate(answer="", confidence=confidence, policy=policy))

        return bisect.bisect_left(self.scores, True, key=is_kept)


def read_threshold(text: str | None, words: tuple[str, ...]) -> float | str:
    """Parses `--threshold`, or gives the escalation contract's default if it is absent."""
    try:
        if text is not None:
            return words[word_rank(text, words)] if words else cells.number(text, "point")
    except cells.CellError as error:
        raise error.at("--threshold") from None
    if not words:
        return DEFAULT_THRESHOLD
    if words != CERTAINTIES:
        fix = "name the least trusted word to keep, as in --threshold WORD"
        raise SamewiseError("--levels has no default threshold", fix=fix)
    candidates = (escalation.Candidate(answer="", certainty=escalation.Certainty(w)) for w in words)
    return next(str(candidate.certainty) for candidate in candidates if _accepts(candidate))


def _accepts(candidate: escalation.Candidate) -> bool:
    return escalation.decide(candidate).output.verdict is escalation.Verdict.ACCEPT
