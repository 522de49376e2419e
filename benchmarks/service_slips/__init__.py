"""One-line slips in a FastAPI service, and which of them each tool finds."""
