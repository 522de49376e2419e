"""Tools built on the bundled contracts. They call the generated code."""
