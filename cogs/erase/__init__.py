"""/erase."""
