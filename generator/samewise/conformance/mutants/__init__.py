"""Measures a suite by changing its schema one step at a time and seeing whether a case fails."""
