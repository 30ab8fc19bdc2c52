"""Finds the older issues that a report repeats, and groups them."""
