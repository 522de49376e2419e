"""Turns a Contract into code that belongs to no language yet."""
