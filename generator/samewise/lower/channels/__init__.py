"""Lowers the channels of an event API to the tables of their descriptors."""
