"""Starts ports, puts cases to them and judges their replies."""
