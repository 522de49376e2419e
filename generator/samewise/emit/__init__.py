"""Turns checks, plans, rules and definitions into code IR, by the strategies of a target."""
