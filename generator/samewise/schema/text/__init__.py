"""Turns the text of a JSON or YAML file into a value, and finds the line of a pointer."""
