"""Emits the functions of invariants and decisions."""
