"""The classes of change that `diff` tells apart, in the order that it lists them."""

from enum import StrEnum


class ChangeClass(StrEnum):
    """What a change does to documents, or to programs."""

    REFUSES = "refuses"
    DECISION = "decision"
    UNPROVEN = "unproven"
    ADMITS = "admits"
    API = "api"
    SAFE = "safe"


BREAKING = (ChangeClass.REFUSES, ChangeClass.DECISION, ChangeClass.UNPROVEN)
