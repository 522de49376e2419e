"""Prints what `http` adds to a Go package."""
