"""Works out, from the checks, the types that a person would write."""
