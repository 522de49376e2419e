"""Emits the functions that write a model as JSON."""
