"""Walks two versions of a schema side by side, for changes that no verdict shows."""
