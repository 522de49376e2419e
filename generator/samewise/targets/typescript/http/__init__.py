"""Prints what `http` adds to a TypeScript package: tables, a client and a server."""
