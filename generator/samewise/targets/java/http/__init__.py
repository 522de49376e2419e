"""What `http` adds to a Java package: tables, replies, clients and servers."""
