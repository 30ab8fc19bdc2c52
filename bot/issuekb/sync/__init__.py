"""Brings the database up to date: crawls, then derives all that is stored."""
