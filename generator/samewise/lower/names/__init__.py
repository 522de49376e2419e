"""Gives each type its name."""
