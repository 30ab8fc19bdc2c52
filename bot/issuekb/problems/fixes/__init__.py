"""Which release fixed a problem."""
