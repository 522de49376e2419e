"""ECMA-262 patterns: one parser, its automata, and a printer for each engine."""
