"""Finds the errors in a text, and gives each a key that two reports of it share."""
