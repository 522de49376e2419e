"""The front end for AsyncAPI documents."""
