"""Cases, and the suite files that hold them."""
