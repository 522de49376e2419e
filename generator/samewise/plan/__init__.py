"""Decides how each shape is read, in no language's terms."""
