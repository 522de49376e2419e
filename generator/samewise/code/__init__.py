"""The code IR, which belongs to no language: nodes, types, declarations, operations, printing."""
