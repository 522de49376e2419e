"""The oracle's own reading of docs/wire.md. `wire.Wire` is the way in."""
