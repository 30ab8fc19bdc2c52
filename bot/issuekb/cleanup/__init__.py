"""The clean-up list: open issues that could be closed, and why."""
