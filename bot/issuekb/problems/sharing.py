"""Which reports of a group lend their comments to its answer, and which are given that answer."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import permutations

from issuekb.problems.members import Member
from issuekb.problems.records import Advice
from issuekb.threads import Ref


@dataclass(frozen=True)
class Source:
    member: Member
    joined_by_words: bool = False
    """Anyone can copy a report's words, so such a one lends nothing but vouched comments."""

    def lends(self, advice: Advice) -> bool:
        return advice.is_vouched or not self.joined_by_words


class Sharing:
    """Advice passes both ways over a maintainer's mark, the config's `merge` and a match that is sure.

    Over a reporter's own mark it passes only from the original to the duplicate, and over a stranger's never.
    """

    def __init__(self, members: Sequence[Member], alike: Iterable[tuple[int, int]] = ()) -> None:
        """`alike` holds the pairs of issues that the matcher is sure of, whatever their marks say."""
        self._members = members
        self._by_record: defaultdict[Ref, set[Ref]] = defaultdict(set)
        self._by_words: defaultdict[Ref, set[Ref]] = defaultdict(set)
        for one, other in (pair for each in members[0].curation.merge for pair in permutations(each, 2)):
            self._by_record[one].add(other)
        for member in members:
            for mark in member.marks:
                self._by_record[member.thread.ref] |= {mark.target} if mark.leads else set()
                self._by_record[mark.target] |= {member.thread.ref} if mark.trusted else set()
        name = members[0].thread.repository
        for first, second in (pair for each in alike for pair in permutations(each, 2)):
            self._by_words[Ref(name, first)].add(Ref(name, second))

    def sources(self, home: Member) -> list[Source]:
        """The home issue first."""
        ref = home.thread.ref
        recorded, reached = self._reached(ref, with_words=False), self._reached(ref, with_words=True)
        others = (each for each in self._members if each is not home and each.thread.ref in reached)
        return [Source(home), *(Source(each, each.thread.ref not in recorded) for each in others)]

    def borrows(self, member: Member, home: Member) -> bool:
        return home.thread.ref in self._reached(member.thread.ref, with_words=True)

    def _reached(self, start: Ref, *, with_words: bool) -> set[Ref]:
        reached, waiting = {start}, [start]
        while waiting:
            here = waiting.pop()
            further = (self._by_record[here] | (self._by_words[here] if with_words else set())) - reached
            reached |= further
            waiting += further
        return reached
