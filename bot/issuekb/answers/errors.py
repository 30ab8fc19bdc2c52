"""The errors that a problem is known by."""

from collections import Counter
from collections.abc import Sequence

from issuekb.reading.errors.signatures import signatures
from issuekb.reading.secrets import mask_secrets
from issuekb.threads import Thread

_MOST_ERRORS = 5


def errors_of(threads: Sequence[Thread]) -> tuple[str, ...]:
    """The error that most people met comes first. Ties and wording go to the earlier of the threads.

    An error that only one bystander pasted is left out: it is often a failed attempt's, or another problem's.
    """
    met_by: dict[str, set[tuple[int, str]]] = {}
    printed: dict[str, str] = {}
    reported: set[str] = set()
    for thread in threads:
        comments = (each for each in thread.comments if each.is_evidence and not each.author.is_bot)
        for author, text in ((thread.author, thread.report), *((c.author, c.body) for c in comments)):
            for each in signatures(text):
                met_by.setdefault(each.key, set()).add((thread.number, author.login))
                printed.setdefault(each.key, each.text)
                if author.login == thread.author.login:
                    reported.add(each.key)
    reports = Counter({key: len(by) for key, by in met_by.items() if key in reported or len(by) > 1})
    return tuple(mask_secrets(printed[key]) for key, _ in reports.most_common(_MOST_ERRORS))
