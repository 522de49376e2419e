"""Writes a Rust module's client and server, and the tables that drive them."""
