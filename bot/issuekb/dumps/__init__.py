"""Threads as files: the formats that we read and the one that we write."""
