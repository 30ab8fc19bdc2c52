"""Puts together everything that is known about one problem."""

from collections.abc import Sequence
from dataclasses import replace

from issuekb.answers.errors import errors_of
from issuekb.answers.fixes.group import fix_finder, group_fix
from issuekb.answers.leading.choice import leading_answer
from issuekb.answers.leading.judged import judged_lead
from issuekb.answers.lenders import lenders
from issuekb.answers.members import Member
from issuekb.answers.posts import Post
from issuekb.answers.records import Answer
from issuekb.answers.stored import member
from issuekb.answers.team import team_of
from issuekb.answers.verdicts import find_verdict
from issuekb.answers.workarounds.finder import workarounds_of
from issuekb.answers.workarounds.repeats import led_by, merge_repeats
from issuekb.config import CommentRef, Config
from issuekb.matching.groups import Grouping
from issuekb.matching.matches import Judgement
from issuekb.reading.references import references
from issuekb.store.rulings import RulingTable
from issuekb.store.source import Store
from issuekb.threads import Ref, Thread

_MOST_LINKS = 20


class Answerer:
    def __init__(
        self, store: Store, config: Config, moment: str | None = None, *, brief: bool = False
    ) -> None:
        """With a `moment`, it knows of no later comment, closing or release.

        `brief` leaves out what a list does not show: errors, links, and workarounds beside a lead.
        """
        self._brief = brief
        self._store = store
        self._config = config
        self._moment = moment

    def answer(self, ref: Ref, group: Sequence[int] = (), judgement: Judgement | None = None) -> Answer:
        """Answer from a stored thread and the other members of its group."""
        members = (
            self._store.thread(Ref(ref.repository, number)) for number in group if number != ref.number
        )
        others = [each for each in members if each]
        return self.answer_threads(self._store.require_thread(ref), others, judgement=judgement)

    def answer_threads(
        self,
        thread: Thread,
        members: Sequence[Thread] = (),
        *,
        as_stored: bool = True,
        judgement: Judgement | None = None,
    ) -> Answer:
        """The same from threads in hand. Without `as_stored` they may differ from the store's copies."""
        curation = self._config.curation
        if curation.ignores(thread):
            return Answer(thread.ref)
        others = [each for each in members if each.ref != thread.ref and not curation.ignores(each)]
        group = [self._member(each, as_stored) for each in (thread, *others)]
        own = group[0]
        group[1:] = self._lenders(own, group[1:]) if others else []
        finder = fix_finder(self._store, self._config, thread.repository, self._moment)
        status, fix_from = group_fix(finder, group)
        written = {each.issue: each.text for each in curation.answers}
        official = next((written[each.thread.ref] for each in group if each.thread.ref in written), None)
        lead = leading_answer(group)
        if judgement := self._judgement(thread, judgement):
            lead = judged_lead(group, lead, judgement)
        if lead and not lead.pinned and (official or (status.fixed_in and lead.kind == "explanation")):
            # The team's own answer takes its place, and a refusal is void once the thing has shipped.
            lead = None
        searched = [] if self._brief and lead else group
        workarounds = merge_repeats(found for each in searched for found in workarounds_of(each))
        if lead and lead.kind == "workaround":
            workarounds = led_by(lead, workarounds)
        outweighed = status.fixed_in and fix_from == thread.ref and own.redirect and not own.redirect.leads
        answer = Answer(
            issue=thread.ref,
            lead=lead,
            workarounds=tuple(each for each in workarounds if each.pinned or not official),
            official=official,
            fixed_in=status.fixed_in,
            possibly_fixed_in=status.possibly_fixed_in,
            unreleased=status.unreleased,
            fix_from=fix_from,
            see_instead=own.redirect.target if own.redirect and not outweighed else None,
        )
        if not self._brief:
            answer = replace(
                answer,
                links=self._links(own),
                errors=errors_of([each.thread for each in group]),
                resources=tuple(dict.fromkeys(name for each in group for name in each.facts.resources)),
                versions=tuple(map(str, sorted({each.version for each in group if each.version}))),
            )
        if not status.fixed_in and (lead.kind == "explanation" if lead else not workarounds):
            # Another member's "duplicate of" only points back into the group.
            found = (
                find_verdict(each.thread, self._unhidden(each), own.redirect if each is own else None)
                for each in group
            )
            answer = replace(answer, verdict=next(filter(None, found), None))
        return links_only(answer) if self._config.comment.links_only else answer

    def _judgement(self, thread: Thread, for_the_report: Judgement | None) -> Judgement | None:
        """The judge's choice for one report goes before its choice for the problem at large."""
        if (for_the_report and for_the_report.offered) or self._moment:
            return for_the_report
        return self.standing_judgement(thread.ref)

    def standing_judgement(self, ref: Ref) -> Judgement | None:
        """What `issuekb judge` chose for the problem with this canonical report."""
        ruling = RulingTable(self._store).on_answer(ref)
        return Judgement("same", ruling.comment_id, ruling.offered) if ruling else None

    def lending(self, thread: Thread, members: Sequence[Thread]) -> list[Member]:
        """The thread itself, and the members that its answer may draw on."""
        own = self._member(thread, as_stored=True)
        others = [self._member(each, as_stored=True) for each in members if each.ref != thread.ref]
        return [own, *self._lenders(own, others)]

    def _member(self, thread: Thread, as_stored: bool) -> Member:
        then = thread.before(self._moment) if self._moment else thread
        return member(self._store, self._config.curation, then, is_stored=as_stored and then == thread)

    def _lenders(self, own: Member, others: Sequence[Member]) -> list[Member]:
        curation, thread, threads = self._config.curation, own.thread, [each.thread for each in others]
        # Many dumps name no maintainers. What is borrowed must still pass the checks on its own writer.
        trusted = (*curation.maintainers, *team_of(self._store, thread.repository))
        alike = Grouping(self._store, self._config).sure_matches(each.ref for each in (thread, *threads))
        lending = {
            each.ref for each in lenders(thread, threads, replace(curation, maintainers=trusted), alike)
        }
        return [each for each in others if each.thread.ref in lending]

    def _unhidden(self, read: Member) -> list[Post]:
        hidden = self._config.curation.hide
        return [post for post in read.posts if CommentRef(read.thread.ref, post.comment_id) not in hidden]

    def _links(self, read: Member) -> tuple[Ref, ...]:
        thread = read.thread
        said = (block.text for post in read.posts for block in post.blocks if block.kind in ("prose", "list"))
        named = [ref for text in (thread.body, *said) for ref in references(text, thread.repository)]
        unwanted = {thread.ref, *self._config.curation.ignore_issues}
        return tuple(ref for ref in dict.fromkeys(named) if ref not in unwanted)[:_MOST_LINKS]


def links_only(answer: Answer) -> Answer:
    return replace(
        answer,
        lead=answer.lead and answer.lead.only_linked(),
        workarounds=tuple(each.only_linked() for each in answer.workarounds),
        verdict=replace(answer.verdict, quote=None) if answer.verdict else None,
        fixed_in=answer.fixed_in and replace(answer.fixed_in, entry=None),
        possibly_fixed_in=answer.possibly_fixed_in and replace(answer.possibly_fixed_in, entry=None),
    )
