"""The FAQ: one entry for each known problem, as a static site or as one Markdown page."""
