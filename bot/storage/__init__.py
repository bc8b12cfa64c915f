"""The database. Queries are built once, at import: building one costs more than running it."""
