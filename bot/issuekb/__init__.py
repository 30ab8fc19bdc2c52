"""A knowledge base of a repository's GitHub issues."""
