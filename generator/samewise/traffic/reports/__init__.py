"""Writes a report of traffic for a terminal, a program, a CI server or a browser."""
