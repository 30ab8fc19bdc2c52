"""The errors that a problem is known by."""

from collections import defaultdict
from collections.abc import Sequence

from issuekb.reading.errors.generic import is_generic
from issuekb.reading.errors.ownership import commented_errors, reported_errors
from issuekb.reading.errors.signatures import Signature
from issuekb.reading.secrets import mask_secrets
from issuekb.threads import Thread

_MOST_ERRORS = 5


def errors_of(threads: Sequence[Thread]) -> tuple[str, ...]:
    """The error that most people met comes first. Ties and wording go to the earlier of the threads.

    An error that one person pasted in a comment is often a failed attempt's, or another problem's. It is
    shown only if the reporter added it, to a report that lacked one.
    """
    met_by: defaultdict[str, set[tuple[int, str]]] = defaultdict(set)
    printed: dict[str, str] = {}
    reported: set[str] = set()

    def note(errors: Sequence[Signature], thread: Thread, login: str, is_own: bool) -> None:
        for each in errors:
            cause = f"{each.fingerprint} {each.attribute}"
            met_by[cause].add((thread.number, login))
            printed.setdefault(cause, each.text)
            if is_own:
                reported.add(cause)

    for thread in threads:
        own = reported_errors(thread.title, thread.body, thread.repository)
        note(own, thread, thread.author.login, is_own=True)
        for comment in (each for each in thread.comments if each.is_evidence and not each.author.is_bot):
            errors = commented_errors(comment.body, thread.repository)
            completes = comment.author.login == thread.author.login and all(map(is_generic, own))
            note(errors, thread, comment.author.login, completes)
            own = (*own, *errors) if completes else own
    known = [cause for cause, people in met_by.items() if cause in reported or len(people) > 1]
    known.sort(key=lambda cause: -len(met_by[cause]))
    return tuple(dict.fromkeys(mask_secrets(printed[cause]) for cause in known))[:_MOST_ERRORS]
