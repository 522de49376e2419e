"""The families of type system that a language can belong to."""
