"""The one rule on where a private repository's text may appear."""

from collections.abc import Collection

from issuekb.config import Config
from issuekb.store.source import Store


def withheld(store: Store, config: Config, shown_in: str = "") -> set[str]:
    """The repositories, in lower case, of which nothing may be shown.

    `shown_in` is the repository that a comment goes to. Without one, the text is for anyone to read.
    """
    allowed = {name.lower() for name in (*config.allow_private, shown_in)}
    return {each.name.lower() for each in store.repositories() if each.private} - allowed


def withheld_from_faq(store: Store, config: Config, named: Collection[str]) -> set[str]:
    """Whoever asks for the FAQ of a repository of unknown privacy, by name or as the only one, gets it."""
    stored = store.repositories()
    asked_for = (each for each in stored if each.name in named or len(stored) == 1)
    return withheld(store, config) - {each.name.lower() for each in asked_for if not each.privacy_known}
