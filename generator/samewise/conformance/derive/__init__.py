"""Makes cases from a schema alone. `suite.derive` is the way in."""
