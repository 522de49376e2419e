"""Compares where an operation or a channel is served, and who may use it."""
