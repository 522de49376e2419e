"""Folds the paths of many documents' errors, so that those with one cause are equal."""

import re

_NAME = re.compile(r"[$@_]?[^\W\d_](?:[^\W\d]|-){0,39}\d?")


def folded_key(key: str) -> str:
    """The key if it reads as a name that a programmer chose, and `*` if it may be an id or data."""
    return key if _NAME.fullmatch(key) else "*"


def counted(count: int, noun: str) -> str:
    """Such as "1 cause" or "1,200 causes"."""
    return f"{count:,} {noun}{'s' * (count != 1)}"
