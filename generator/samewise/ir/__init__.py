"""The Contract: frozen dataclasses for checks, shapes and rules, and questions about them."""
