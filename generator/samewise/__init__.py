"""One JSON Schema in; Python, Go and TypeScript out, all reaching the same verdicts."""

__version__ = "0.1.0"
