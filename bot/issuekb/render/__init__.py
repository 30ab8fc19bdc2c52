"""Comments, pages and terminal output, with their escaping."""
