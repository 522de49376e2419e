"""Spells a Contract in each language. A target never reads a schema keyword."""
