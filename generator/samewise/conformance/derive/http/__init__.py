"""Derives the cases of `send` and `receive` from an API's operations."""
