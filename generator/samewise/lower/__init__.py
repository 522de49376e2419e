"""Lowers schemas to a Contract."""
