"""Reads schema files and resolves their dialects and references."""
