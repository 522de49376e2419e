"""Holds a running service to its API, by sending it valid and invalid requests."""
