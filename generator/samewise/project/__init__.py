"""A user's project: its config, and regenerating, watching and scaffolding it."""
