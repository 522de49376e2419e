"""Prints the table that drives samewise-speedups, from the plan and the checks."""

TABLE_VERSION = 1
"""It rises whenever a row changes its form or its meaning. speedups/src/table.rs has it too."""
