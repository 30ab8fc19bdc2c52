"""Text to facts, as pure functions."""
