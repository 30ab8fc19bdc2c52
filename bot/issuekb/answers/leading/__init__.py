"""Chooses the one comment that answers a thread."""
