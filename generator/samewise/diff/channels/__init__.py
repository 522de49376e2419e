"""Compares two versions of an event API by channel, in the directions that its messages go."""
