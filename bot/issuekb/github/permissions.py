"""Looks up who may write to a repository. An association misses an organisation's private members."""

import time
from contextlib import suppress
from datetime import timedelta

from issuekb.failure import IssuekbError
from issuekb.github.client import Client
from issuekb.github.repository import Remote
from issuekb.store.permissions import PermissionTable
from issuekb.store.source import Store
from issuekb.threads import Permission, timestamp

_MOST_LOOKUPS = 100
"""For one repository in one sync: a tenth of the requests that a workflow's token has in an hour."""
_WRITE_ACCESS_LASTS = timedelta(days=7)
"""Short, since someone who was removed keeps their standing until then."""
_NO_ACCESS_LASTS = timedelta(days=60)
"""Long, since nearly everyone has none, and asking again would leave no lookups for new people."""


def update_permissions(client: Client, store: Store, remote: Remote, deadline: float | None = None) -> None:
    """Never fails: whoever has no current answer is left with their association."""
    table, now = PermissionTable(store, remote.name), remote.seen_at
    current = {
        each.login: each
        for each in table.all()
        if each.checked_at > timestamp(now - (_WRITE_ACCESS_LASTS if each.can_write else _NO_ACCESS_LASTS))
    }
    permitted = store.permitted(remote.name)
    due = [login for login in table.commenters() if login not in current]
    # Those who would otherwise lose their standing come first.
    due.sort(key=lambda login: login not in permitted)
    with suppress(IssuekbError), client.until(deadline):
        for login in due[:_MOST_LOOKUPS]:
            if deadline is not None and time.monotonic() >= deadline:
                break
            reply = client.rest("GET", f"/repos/{remote.name}/collaborators/{login}/permission")
            # 404 is an account that is gone. Any other refusal is of the token, and would be repeated.
            if reply.status not in (200, 404):
                break
            can_write = reply.body.get("permission") in ("admin", "write")
            current[login] = Permission(login, can_write, timestamp(now))
    table.save(current.values())
