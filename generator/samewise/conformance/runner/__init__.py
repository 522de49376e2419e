"""Starts ports, sends cases to them and judges their replies."""
