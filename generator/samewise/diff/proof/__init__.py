"""Proves that every value which passes some checks passes others. It may fail to; it never errs."""
