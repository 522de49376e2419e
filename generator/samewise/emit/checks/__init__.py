"""Emits the functions that say whether a parsed value is valid."""
