"""Where checks and readers get their input from: a tree of values, or a tape of tokens."""
