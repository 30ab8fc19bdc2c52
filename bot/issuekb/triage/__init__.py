"""Decides whether to answer a report, and keeps that one comment right."""
