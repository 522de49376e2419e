"""The front end for OpenAPI documents."""
