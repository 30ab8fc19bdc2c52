"""What a person needs to check a match: what the reports share, and where the older one went."""

import numpy as np

from issuekb.config import Curation
from issuekb.index.entries import term_id
from issuekb.index.profiles import Profile
from issuekb.matching.matches import Reason
from issuekb.matching.report import Report
from issuekb.matching.same_error import Agreement, shared_error
from issuekb.reading.errors.wording import in_common
from issuekb.reading.marks import redirects
from issuekb.reading.terms import spellings
from issuekb.store.source import Store
from issuekb.threads import Ref, Thread, seconds

_LISTED = 3


def reason(report: Report, thread: Thread) -> Reason:
    own, theirs = report.profile, report.profile_of(thread.ref)
    return Reason(
        error=_common_error(report, theirs),
        resources=tuple(sorted(own.resources & theirs.resources))[:_LISTED],
        attributes=tuple(sorted(own.attributes & theirs.attributes))[:_LISTED],
        words=_shared_words(report, thread),
        options=tuple(sorted(own.headline_options & theirs.options | theirs.headline_options & own.options)),
    )


def see_instead(store: Store, curation: Curation, thread: Thread, report: Report) -> Ref | None:
    """The end of the chain of issues that this one was closed in favour of, stored or not."""
    visited = [thread.ref]
    current: Thread | None = thread
    while (
        current
        and current.state == "closed"
        and seconds(current.closed_at or current.created_at) < report.moment
    ):
        marks = (each for each in redirects(current, curation) if seconds(each.at) < report.moment)
        targets = [each.target for each in marks if each.kind != "pointer" or store.thread(each.target)]
        target = next((each for each in targets if each not in (*visited, report.reading.thread.ref)), None)
        if target is None and any(each in visited for each in targets):
            return None  # They were closed for each other.
        if target is None:
            break
        visited.append(target)
        current = store.thread(target)
    return visited[-1] if len(visited) > 1 else None


def _common_error(report: Report, candidate: Profile) -> str | None:
    shared = shared_error(report, candidate)
    if shared is None:
        return None
    if not (shared.own and shared.theirs):
        return in_common(shared.error.signature.text, shared.error.signature.text)
    # Where one error only holds the other, "both report" would be true of neither's cause.
    ours, theirs = shared.own.signature, shared.theirs.signature
    is_same = shared.agreement == Agreement.SAME or ours.fingerprint == theirs.fingerprint
    return in_common(ours.text, theirs.text) if is_same else None


def _shared_words(report: Report, thread: Thread) -> tuple[str, ...]:
    """The rarest words that are in one report's title and anywhere in the other."""
    own_thread = report.reading.thread
    own_title, their_title = spellings(own_thread.title), spellings(thread.title)
    own, theirs = spellings(own_thread.body[:4000]) | own_title, spellings(thread.body[:4000]) | their_title
    shared = sorted((own_title.keys() & theirs.keys()) | (their_title.keys() & own.keys()))
    shared = [stem for stem in shared if len(own[stem]) > 2 and not own[stem].isdigit()]
    rarity = report.rarity(np.array([term_id(stem) for stem in shared], np.uint32))
    in_both_titles = np.array([stem in own_title and stem in their_title for stem in shared])
    order = np.argsort(-(rarity + 0.2 * in_both_titles), kind="stable")
    return tuple(own[shared[place]] for place in order[: _LISTED + 1])
