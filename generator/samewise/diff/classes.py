"""The classes of change that `diff` tells apart, in the order that it lists them."""

from enum import StrEnum


class ChangeClass(StrEnum):
    REFUSES = "refuses"
    DECISION = "decision"
    UNPROVEN = "unproven"
    ADMITS = "admits"
    API = "api"
    SAFE = "safe"


BREAKING = (ChangeClass.REFUSES, ChangeClass.DECISION, ChangeClass.UNPROVEN)
