"""The database. Each query is a function that takes a connection, and `Database` runs it."""
