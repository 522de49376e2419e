"""Loads a contract's files, each through the front end for its kind."""
