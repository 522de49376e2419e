"""Works out what a port's wrong answers have in common, and which of them count."""
