"""Works out expected results from the schema itself, with no help from the compiler."""
