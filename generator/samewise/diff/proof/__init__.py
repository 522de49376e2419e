"""Proves that every value that passes some checks passes others. It is sound but not complete."""
