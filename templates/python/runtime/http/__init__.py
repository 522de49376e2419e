"""The runtime of clients and servers. A package gets each file that it needs, whole."""
