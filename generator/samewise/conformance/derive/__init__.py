"""Derives test cases from a schema alone. The entry point is `suite.derive`."""
