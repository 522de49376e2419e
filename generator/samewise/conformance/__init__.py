"""Holds any port of a contract to what its schema means."""
