"""Bulk work for the optional judge, which is always asked for and capped."""
