"""Vectors, terms and full-text search, derived from stored threads."""
