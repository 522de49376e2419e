"""The bounds at which a refusal stops gathering errors, in every language."""

MAX_ERRORS = 100
"""Causes are counted."""
MAX_PATH_BYTES = 1024 * 1024
