"""A knowledge base of a repository's GitHub issues. `docs/python-api.md` describes what is exported here."""

import os
from importlib import import_module
from typing import TYPE_CHECKING

from issuekb.failure import IssuekbError

if TYPE_CHECKING:
    from issuekb.api import Finding, KnowledgeBase, Result, Suggestion, open_database

__all__ = ["Finding", "IssuekbError", "KnowledgeBase", "Result", "Suggestion", "open_database"]

# Both libraries read these as they are imported, and onnxruntime writes a device id at that moment.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")


def __getattr__(name: str) -> object:
    # Every command imports this package, and `issuekb --help` must not wait for numpy.
    if name not in __all__:
        raise AttributeError(f"module 'issuekb' has no attribute {name!r}")
    return getattr(import_module("issuekb.api"), name)
