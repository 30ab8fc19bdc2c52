"""Read-only tools for a maintainer's own assistant, over the Model Context Protocol."""
