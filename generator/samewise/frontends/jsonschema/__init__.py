"""The front end for plain JSON Schema, drafts 4 to 2020-12."""
