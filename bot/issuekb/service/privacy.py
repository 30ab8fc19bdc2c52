"""The one rule on where a private repository's text may appear."""

from issuekb.config import Config
from issuekb.store.source import Store


def withheld(store: Store, config: Config, shown_in: str = "") -> set[str]:
    """The repositories, in lower case, of which nothing may be shown.

    `shown_in` is the repository that a comment goes to. Without one, the text is for anyone to read.
    """
    allowed = {name.lower() for name in (*config.allow_private, shown_in)}
    return {each.name.lower() for each in store.repositories() if each.private} - allowed
