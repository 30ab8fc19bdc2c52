"""The preview: what issues would have got, as JSON and as a page."""
