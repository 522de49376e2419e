"""Lowers each subschema to a check, which says exactly what it asserts."""
