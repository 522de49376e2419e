"""Audits a log of a cheap-then-strong model cascade: what its signal misses, and at what cost."""
