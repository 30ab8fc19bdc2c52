"""Which members of a group may lend advice to an issue's answer. An outsider's mark alone lends none."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import permutations

from issuekb.config import Curation
from issuekb.reading.references import redirects
from issuekb.threads import Ref, Thread


def lenders(
    thread: Thread, members: Sequence[Thread], curation: Curation, alike: Iterable[tuple[int, int]] = ()
) -> list[Thread]:
    """`alike` holds the pairs of issues that the matcher is sure of, whatever their marks say.

    Advice passes both ways over such a pair, a maintainer's mark and the config's `merge`. Over a
    reporter's own mark it passes only from the original to the duplicate.
    """
    borrows_from: defaultdict[Ref, set[Ref]] = defaultdict(set)
    pairs = [[Ref(thread.repository, number) for number in pair] for pair in alike]
    for joined in (*pairs, *curation.merge):
        for one, other in permutations(joined, 2):
            borrows_from[one].add(other)
    for each in (thread, *members):
        for mark in redirects(each, curation):
            if mark.leads:
                borrows_from[each.ref].add(mark.target)
            if mark.trusted:
                borrows_from[mark.target].add(each.ref)
    reached, waiting = {thread.ref}, [thread.ref]
    while waiting:
        further = borrows_from[waiting.pop()] - reached
        reached |= further
        waiting += further
    return [each for each in members if each.ref in reached]
