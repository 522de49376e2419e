"""The API of examples/freight as a FastAPI service. It uses nothing that samewise generates."""
