"""Turns the CEL text of a rule into a typed tree."""
