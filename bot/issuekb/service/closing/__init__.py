"""Why an open issue could be closed. `service/cleanup.py` makes the list."""
