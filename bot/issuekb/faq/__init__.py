"""The FAQ: which problems get an entry, and its pages."""
