"""Reads recordings in the HTTP Archive format, and judges each exchange in them."""
