"""Infers who answers for a project. Dumps lack associations, and a workflow cannot see private members.

Anyone with two accounts and patience could earn a place in it, so it never vouches for a risky step.
"""

from issuekb.answers.harmless.project import Project, own_commands, own_sites
from issuekb.store.assessments import activity, latest_comments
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
_COMMENTS_READ = 5000
"""Of the team's latest, to learn the project's own commands and sites."""


def infer_team(store: Store, repository: str) -> frozenset[str]:
    busy = max(_FEWEST_ANSWERED, _LEAST_ANSWERED_SHARE * len(store.numbers(repository)))
    return frozenset(
        login
        for login, answered, closed in activity(store, repository, _CLOSE_WITH_COMMENT_SECONDS)
        if closed >= max(_FEWEST_CLOSINGS, _LEAST_CLOSING_SHARE * answered) or answered >= busy
    )


def save_team(store: Store, repository: str) -> None:
    for what, names in _learn(store, repository).items():
        Derived(store).set_setting(f"{what} of {repository.lower()}", " ".join(sorted(names)))


def team_of(store: Store, repository: str) -> frozenset[str]:
    return _saved(store, repository, "team")


def project_of(store: Store, repository: str) -> Project:
    """With the commands and the sites that its team treats as the project's own."""
    return Project(repository.lower(), *(_saved(store, repository, what) for what in ("commands", "sites")))


def _saved(store: Store, repository: str, what: str) -> frozenset[str]:
    """As of the last sync, since working it out reads every comment."""
    saved = Derived(store).setting(f"{what} of {repository.lower()}")
    if saved is None:
        return store.kept((_learn, repository.lower()), lambda: _learn(store, repository))[what]
    return frozenset(saved.split())


def _learn(store: Store, repository: str) -> dict[str, frozenset[str]]:
    team = infer_team(store, repository)
    said = latest_comments(store, repository, team, _COMMENTS_READ)
    return {"team": team, "commands": own_commands(said, repository), "sites": own_sites(said, repository)}
