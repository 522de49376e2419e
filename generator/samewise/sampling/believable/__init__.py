"""Makes documents that a person could have written, and near misses of them."""
