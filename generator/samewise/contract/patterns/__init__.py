"""ECMA-262 patterns: parsed once, then re-spelled for each engine."""
