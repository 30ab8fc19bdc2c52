"""What every feature shows in the same way: escaping, shared phrases, JSON fields and the terminal."""
