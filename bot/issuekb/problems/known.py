"""The way to every problem: as stored if nothing that it rests on has changed, or else resolved afresh.

A stored problem needs none of the readers, so those are imported only when a thread has to be read.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from hashlib import blake2b
from typing import TYPE_CHECKING
from zlib import crc32

import msgspec

from issuekb.comments.model import WEIGHTS
from issuekb.comments.network import shipped_network
from issuekb.config import Config
from issuekb.config.settings import entries, issues_of
from issuekb.matching.groups import Grouping
from issuekb.matching.matches import Judgement
from issuekb.problems.records import VERSION, Advice, Answer, Problem, visible
from issuekb.store.problems import OpinionTable, ProblemTable
from issuekb.store.releases import ReleaseTables
from issuekb.store.rulings import RulingTable
from issuekb.store.source import Store
from issuekb.threads import Ref, Thread

if TYPE_CHECKING:
    from issuekb.problems.members import Member
    from issuekb.problems.sharing import Sharing, Source


class KnownProblems:
    def __init__(self, store: Store, config: Config, moment: str | None = None) -> None:
        """With a `moment`, it knows of no later comment, mark, closing or release."""
        self._store, self._config, self._moment = store, config, moment
        self.grouping = Grouping(store, config, moment=moment)

    def of(self, ref: Ref, *, without: Ref | None = None, judgement: Judgement | None = None) -> Problem:
        """A stored issue's problem, as if the report `without` were not in its group.

        A judge's choice for one report goes before its choice for the problem at large.
        """
        group = self.grouping.of(ref)
        refs = [
            it for number in group.issues if (it := Ref(group.repository, number)) != without or it == ref
        ]
        home = next((each for each in refs if each.number == group.canonical), ref)
        problem = self._problem(home, refs, judgement)
        return problem if problem.report(ref).shares_answer else self._problem(ref, refs, judgement)

    def home(self, ref: Ref) -> Ref:
        """The home of its problem, without the slow work on the answer where that can change nothing."""
        group = self.grouping.of(ref)
        if group.canonical == ref.number:
            return ref
        own, home = self.member(ref), self.member(Ref(group.repository, group.canonical))
        if own.thread.state == "open" and home.thread.state == "closed" and own.version:
            return self.of(ref).home  # It may have come after the fix.
        if any(each.leads and each.target == home.thread.ref for each in own.marks):
            return home.thread.ref
        refs = [Ref(group.repository, number) for number in group.issues]
        return (
            home.thread.ref if self._sharing(self._members(home.thread.ref, refs)).borrows(own, home) else ref
        )

    def answer(self, ref: Ref) -> Answer:
        return self.of(ref).answer_for(ref)

    def alone(self, ref: Ref) -> Problem:
        """What one thread holds, without regard to its group."""
        return self._problem(ref, [ref], None)

    def workarounds(self, ref: Ref) -> list[Advice]:
        """Those of one thread, with repeats left in."""
        from issuekb.problems.choice import workarounds_of
        from issuekb.problems.resolving import only_linked

        member = self.member(ref)
        found = () if self._config.curation.ignores(member.thread) else workarounds_of(member)
        return [only_linked(each) if self._config.comment.links_only else each for each in found]

    def thread(self, ref: Ref) -> Thread:
        """As it may be shown."""
        return visible(self._stored(ref), self._config.curation)

    def member(self, ref: Ref) -> "Member":
        from issuekb.problems.members import Member

        thread, curation = self._stored(ref), self._config.curation
        member = Member(thread, curation, partial(self._opinion, ref), is_stored=self._store.thread)
        # A replay asks at thousands of moments, and at most of them a thread reads the same.
        return self._store.kept((Member, thread, curation), lambda: member) if self._moment else member

    def sources(self, problem: Problem) -> list["Source"]:
        """The reports that its answer may draw on, the home issue first."""
        members = self._members(problem.home, [each.ref for each in problem.reports])
        return self._sharing(members).sources(members[0])

    def basis(self) -> str:
        """A digest of what all records rest on, besides their threads."""
        releases = [ReleaseTables(self._store).digest(each.name) for each in self._store.repositories()]
        parts = VERSION, _models_digest(), releases, self._config
        return blake2b(repr(parts).encode(), digest_size=12).hexdigest()

    def _sharing(self, members: Sequence["Member"]) -> "Sharing":
        from issuekb.problems.sharing import Sharing

        return Sharing(members, self.grouping.sure_matches(each.stored.ref for each in members))

    def _stored(self, ref: Ref) -> Thread:
        read = partial(self._store.require_thread, ref)
        return self._store.kept((Thread, ref), read).before(self._moment) if self._moment else read()

    def _members(self, home: Ref, refs: Sequence[Ref]) -> list["Member"]:
        return [self.member(each) for each in dict.fromkeys([home, *refs])]

    def _problem(self, home: Ref, refs: Sequence[Ref], judgement: Judgement | None) -> Problem:
        home = Ref(self._store.require_repository(home.repository).name, home.number)
        is_usual = not (self._moment or (judgement and judgement.offered))
        if is_usual:
            ruling = RulingTable(self._store).on_answer(home)
            judgement = Judgement("same", ruling.comment_id, ruling.offered) if ruling else None
        alike, table = self.grouping.sure_matches(refs), ProblemTable(self._store)
        digest = self._digest(refs, (alike, judgement)) if is_usual else ""
        if is_usual and (record := table.record(home, len(refs) == 1, digest)):
            return msgspec.json.decode(record, type=Problem)
        from issuekb.problems.fixes.group import fix_finder
        from issuekb.problems.resolving import resolve

        finder = fix_finder(self._store, self._config, home.repository, self._moment)
        problem = resolve(self._members(home, refs), alike, finder, self._config, judgement)
        # A planned release comes out as the days pass, with no change to anything that is stored.
        if is_usual and not problem.answer.planned:
            table.keep(home, len(refs) == 1, digest, msgspec.json.encode(problem).decode())
        return problem

    def _digest(self, refs: Sequence[Ref], others: object) -> str:
        """Of all that a record rests on. Of the config, only what names these threads or their writers."""
        config, name = self._config, refs[0].repository
        digests, logins = ProblemTable(self._store).contents(name, [each.number for each in refs])
        curation = replace(config.curation, maintainers=(), skipped=())
        decided = [
            it for it in entries(curation) if it[0].startswith("ignore") or set(issues_of(it[1])) & set(refs)
        ]
        maintainers = sorted(logins & {each.lower() for each in config.curation.maintainers})
        releases = self._store.kept((ReleaseTables, name), lambda: ReleaseTables(self._store).digest(name))
        settings = config.comment.links_only, config.changelog, bool(config.curation.maintainers)
        parts = VERSION, _models_digest(), digests, decided, maintainers, releases, settings, others
        return blake2b(repr(parts).encode(), digest_size=12).hexdigest()

    def _opinion(self, ref: Ref, text: str) -> Sequence[float]:
        """The network's, which is the slow part. It is kept for as long as the text and the network stay."""
        table = OpinionTable(self._store)
        digest = blake2b(f"{shipped_network().digest} {text}".encode(), digest_size=8).hexdigest()
        if (scores := table.scores(ref, digest)) is None:
            table.keep(ref, digest, scores := shipped_network().read(text))
        return scores


@cache
def _models_digest() -> tuple[int, str]:
    return crc32(WEIGHTS.read_bytes()), shipped_network().digest
