"""Tests any port of a contract against what its schema means."""
