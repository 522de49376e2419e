"""What the front ends for OpenAPI and AsyncAPI share: Schema Objects, and references."""
