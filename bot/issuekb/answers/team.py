"""Infers who answers for a project. Dumps lack associations, and a workflow cannot see private members.

It serves ranking and credit only. Anyone with two accounts could earn it, so it never vouches for a step.
"""

from issuekb.store.assessments import activity
from issuekb.store.derived import Derived
from issuekb.store.source import Store

_CLOSE_WITH_COMMENT_SECONDS = 2.5
"""Only someone who may close other people's issues can comment and close in one go."""
_FEWEST_CLOSINGS = 3
_LEAST_CLOSING_SHARE = 0.04
"""A busy outsider's comment meets a closing now and then by chance."""
_FEWEST_ANSWERED = 30
_LEAST_ANSWERED_SHARE = 0.1
"""Whoever replies on a tenth of a tracker's issues answers for it, closings or not."""


def infer_team(store: Store, repository: str) -> frozenset[str]:
    busy = max(_FEWEST_ANSWERED, _LEAST_ANSWERED_SHARE * len(store.numbers(repository)))
    return frozenset(
        login
        for login, answered, closed in activity(store, repository, _CLOSE_WITH_COMMENT_SECONDS)
        if closed >= max(_FEWEST_CLOSINGS, _LEAST_CLOSING_SHARE * answered) or answered >= busy
    )


def save_team(store: Store, repository: str) -> None:
    Derived(store).set_setting(_key(repository), " ".join(sorted(infer_team(store, repository))))


def team_of(store: Store, repository: str) -> frozenset[str]:
    """As of the last sync, since working it out reads every comment."""
    saved = Derived(store).setting(_key(repository))
    if saved is None:
        return store.kept(_key(repository), lambda: infer_team(store, repository))
    return frozenset(saved.split())


def _key(repository: str) -> str:
    return f"team of {repository.lower()}"
