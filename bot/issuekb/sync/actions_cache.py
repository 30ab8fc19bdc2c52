"""Keeps out of an Actions cache what does not belong there. Forks can read a public repository's."""

from collections.abc import Callable, Sequence

from issuekb.github.crawl import adopt
from issuekb.github.repository import Remote
from issuekb.store.source import Store


def fit_for_cache(
    store: Store, host: str, listed: Sequence[str], remotes: Sequence[Remote], warn: Callable[[str], None]
) -> list[Remote]:
    """Forget what `host`'s cache must not hold. Returns those of the remotes that may be crawled into it."""
    for remote in remotes:
        adopt(store, remote)  # for its present name and privacy
    host = next((each.name for each in remotes if each.asked_as.lower() == host.lower()), host)
    own = store.repository(host)
    is_private = own is not None and own.private and own.privacy_known
    wanted = {name.lower() for name in (*listed, *(each.name for each in remotes))}
    unfit = []
    for each in store.repositories():
        if each.name.lower() not in wanted:
            message = f"{each.name} is no longer listed, so it is removed."
        elif each.private and each != own and not is_private:
            message = (
                f"{each.name} is not known to be public, and forks can read the cache of {host}, "
                "so it is left out. Take it out of `repositories`."
            )
        else:
            continue
        unfit.append(each.name)
        if store.numbers(each.name):
            message += " Earlier `issuekb-database-` caches hold it until they expire or you delete them."
        warn(message)
    if unfit:
        store.forget(unfit)
    return [each for each in remotes if each.name not in unfit]
