"""Walks two versions of a schema side by side, for changes that do not affect validation."""
