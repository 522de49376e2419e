"""Prints the clients and servers of a Python package."""
