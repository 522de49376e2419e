"""Living with a schema that changes: regenerate, compare two versions, vendor."""
