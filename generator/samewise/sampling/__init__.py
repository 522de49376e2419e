"""Makes documents that pass or fail a schema, for derived cases and for witnesses."""
