"""Reads one thread's comments: which of them answer it, how each was received, and what of it to quote."""
