"""Prints for people."""
