"""Bytes, which JSON holds as base64."""

import binascii

from .rules import EvaluationError


# @helper read_bytes
def read_bytes(text: str) -> bytes:
    return binascii.a2b_base64(text)


# @helper bytes_text
def bytes_text(value: bytes) -> str:
    return binascii.b2a_base64(value, newline=False).decode()


# @helper is_base64
def is_base64(text: str) -> bool:
    """Whether it is the one padded spelling of some bytes."""
    try:
        return bytes_text(read_bytes(text)) == text
    except ValueError:
        return False


# @helper bytes_of
def bytes_of(text: str) -> bytes:
    """For text that a rule has made, and so nothing has checked."""
    if not is_base64(text):
        raise EvaluationError("output", "a string is not base64")
    return read_bytes(text)
