"""Patterns that are compiled when first used. Compiling all of them takes longer than a search."""

import re
from typing import Any, cast


class _Uncompiled:
    def __init__(self, source: str, flags: int) -> None:
        self._arguments = source, flags

    def __getattr__(self, name: str) -> Any:
        setattr(self, name, found := getattr(re.compile(*self._arguments), name))
        return found


def regex(source: str, flags: int = 0) -> re.Pattern[str]:
    """As `re.compile`. Call its methods: the functions of `re` do not take it."""
    return cast(re.Pattern[str], _Uncompiled(source, flags))
