"""The maintainers' decisions: checking them against the database, and saving them."""
