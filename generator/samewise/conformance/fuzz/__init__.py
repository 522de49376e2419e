"""Seeded differential testing of ports against the oracle."""
