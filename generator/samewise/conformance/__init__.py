"""Holds any port of a contract to what the schema means: oracle, cases, runner and reports."""
