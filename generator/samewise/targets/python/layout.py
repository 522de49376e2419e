"""Lays Python out as black does. Of a long file, black sees only the statements that need it."""

import functools

_WIDTH = 88


def whole(text: str) -> str:
    """A whole file, as black formats it."""
    import black

    return black.format_str(text, mode=black.Mode())


def statement(text: str) -> str:
    """One statement of models.py, with its indentation, or one line that opens a class."""
    code = text.lstrip()
    if code.startswith('"""'):
        return text
    if len(text) <= _WIDTH and text.isascii() and "\\" not in text:
        return text
    return _by_black(text)


@functools.lru_cache(maxsize=4096)
def _by_black(text: str) -> str:
    if text.startswith("class "):
        return whole(f"{text}\n    pass\n").removesuffix("\n    pass\n")
    if text.startswith(" "):
        return whole(f"class A:\n{text}\n").removeprefix("class A:\n").rstrip("\n")
    return whole(text).rstrip("\n")
