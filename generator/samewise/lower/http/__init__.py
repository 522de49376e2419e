"""Makes the tables that drive generated clients and servers."""
