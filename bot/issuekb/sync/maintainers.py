"""Tells the user when nobody is known to be a maintainer, since then next to nothing can be quoted."""

from issuekb.config import Curation
from issuekb.store.permissions import PermissionTable
from issuekb.store.source import Store

_MOST_SUGGESTED = 5


def missing_maintainers(store: Store, curation: Curation, repository: str) -> str | None:
    """The message, or None if a maintainer is known or nobody has commented."""
    table = PermissionTable(store, repository)
    if curation.maintainers or table.knows_a_maintainer() or not (commenters := table.commenters()):
        return None
    likely = [f"{login} ({threads:,})" for login, threads in commenters.items() if threads][:_MOST_SUGGESTED]
    message = (
        f"No maintainer of {repository} is known. Run `issuekb sync {repository}`, "
        "or list them in `maintainers` under [curation] in the config."
    )
    return f"{message} These reply on the most threads: {', '.join(likely)}." if likely else message
