"""Comments, pages and JSON, with their escaping."""
