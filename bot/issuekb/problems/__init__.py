"""The known problems: which reports are one, their status, and their one answer."""
