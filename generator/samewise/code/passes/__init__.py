"""Passes that take code IR and give code IR."""
