"""Chooses what the FAQ publishes."""

from issuekb.service.faq.collection import collect

__all__ = ["collect"]
