"""Finds the steps that get round a problem."""
