"""The bounds at which a refusal stops gathering errors, in every language."""

MAX_ERRORS = 100
"""The most errors that a refusal lists, counting their causes."""
MAX_PATH_BYTES = 1024 * 1024
"""The most bytes that the paths of those errors may take together."""
