"""The Contract, which every target spells, and the lowering of schemas to it."""
