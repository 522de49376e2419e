"""Rules: from CEL text to a typed tree that any language can spell."""
