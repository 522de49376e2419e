"""Emits the functions that build a model from a parsed value."""
