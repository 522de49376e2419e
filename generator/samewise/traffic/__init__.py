"""Holds real HTTP traffic to an API: a running service, a recording, and a mock."""
