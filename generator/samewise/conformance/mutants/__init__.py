"""Measures a suite by bending its schema one step at a time and seeing whether it notices."""
