"""How long jobs report progress, without knowing what displays it."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called with a stage's name, how much of it is done, and its total."""
Warn = Callable[[str], None]


def silent(stage: str, done: int, total: int) -> None:
    """Report to nobody."""
