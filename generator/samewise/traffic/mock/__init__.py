"""A mock of an API: it refuses as a generated server does, and answers with made-up data."""
