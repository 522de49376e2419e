"""Compares the operations of two versions of an API."""
