"""Helpers for generated Python. A package gets those it uses, as its runtime.py."""
