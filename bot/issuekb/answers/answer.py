"""Puts together everything that is known about one problem."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from issuekb.answers.fixes.finder import FixFinder, FixStatus
from issuekb.answers.network import shipped_network
from issuekb.answers.posts import Post, comment_posts
from issuekb.answers.records import Answer
from issuekb.answers.verdicts import find_verdict
from issuekb.answers.workarounds.finder import only_linked, workarounds_among
from issuekb.answers.workarounds.model import shipped_model
from issuekb.answers.workarounds.repeats import merge_repeats
from issuekb.config import CommentRef, Config
from issuekb.reading.changelog import Changelog
from issuekb.reading.errors.signatures import signatures
from issuekb.reading.references import Redirect, redirects, references
from issuekb.reading.secrets import mask_secrets
from issuekb.reading.terraform.facts import TerraformFacts, terraform_facts
from issuekb.reading.versions import Version, reported_version
from issuekb.store.source import Store
from issuekb.threads import Ref, Thread

_MOST_ERRORS = 5
_MOST_LINKS = 20


@dataclass(frozen=True)
class _Read:
    thread: Thread
    posts: list[Post]
    facts: TerraformFacts
    version: Version | None
    redirect: Redirect | None


class Answerer:
    """Keep one for many answers: it reads each repository's changelog once."""

    def __init__(self, store: Store, config: Config) -> None:
        self._store = store
        self._config = config
        self._finders: dict[str, FixFinder] = {}

    def answer(self, ref: Ref, group: Sequence[int] = ()) -> Answer:
        """Answer from a stored thread and the other members of its group."""
        members = (
            self._store.thread(Ref(ref.repository, number)) for number in group if number != ref.number
        )
        return self.answer_threads(self._store.require_thread(ref), [each for each in members if each])

    def answer_threads(self, thread: Thread, members: Sequence[Thread] = ()) -> Answer:
        """The same from threads in hand, such as ones fetched a moment ago."""
        curation = self._config.curation
        if curation.ignores(thread):
            return Answer(thread.ref)
        others = [each for each in members if each.ref != thread.ref and not curation.ignores(each)]
        group = [self._read(each) for each in (thread, *others)]
        workarounds = merge_repeats(
            found
            for each in group
            for found in workarounds_among(
                each.thread, each.posts, curation, shipped_model(), shipped_network()
            )
        )
        status = self._fix_status(group)
        written = {each.issue: each.text for each in curation.answers}
        official = next((written[each.thread.ref] for each in group if each.thread.ref in written), None)
        own = group[0]
        answer = Answer(
            issue=thread.ref,
            # The team's own answer takes the place of any workaround that they did not pin.
            workarounds=tuple(each for each in workarounds if each.pinned or not official),
            official=official,
            fixed_in=status.fixed_in,
            possibly_fixed_in=status.possibly_fixed_in,
            unreleased=status.unreleased,
            see_instead=own.redirect.target if own.redirect else None,
            links=self._links(own),
            errors=_errors([each.thread for each in group]),
            resources=tuple(dict.fromkeys(name for each in group for name in each.facts.resources)),
            versions=tuple(map(str, sorted({each.version for each in group if each.version}))),
        )
        if not (workarounds or status.fixed_in):
            # Another member's "duplicate of" only points back into the group.
            found = (
                find_verdict(each.thread, self._unhidden(each), own.redirect if each is own else None)
                for each in group
            )
            answer = replace(answer, verdict=next(filter(None, found), None))
        return _links_only(answer) if self._config.comment.links_only else answer

    def _read(self, thread: Thread) -> _Read:
        curation = self._config.curation
        marks = [each for each in redirects(thread, curation) if each.target not in curation.ignore_issues]
        return _Read(
            thread,
            comment_posts(thread, curation),
            terraform_facts(thread.title, thread.body),
            reported_version(_report(thread), thread.repository),
            marks[-1] if marks and thread.state == "closed" else None,
        )

    def _unhidden(self, read: _Read) -> list[Post]:
        hidden = self._config.curation.hide
        return [post for post in read.posts if CommentRef(read.thread.ref, post.comment_id) not in hidden]

    def _fix_status(self, group: Sequence[_Read]) -> FixStatus:
        own = group[0]
        name = own.thread.repository
        if name not in self._finders:
            changelog = Changelog(self._store.changelog(name) or "", name)
            self._finders[name] = FixFinder(changelog, self._config.changelog)
        found = []
        for each in group:
            # A milestone on an issue closed in favour of another says when it was closed, not fixed.
            thread = replace(each.thread, milestone=None) if each.redirect else each.thread
            status = self._finders[name].status(thread, each.posts, each.facts, each.version)
            found.append(status if each is own else _borrowed(status, own))
        return max(found, key=lambda it: (bool(it.fixed_in), bool(it.unreleased), bool(it.possibly_fixed_in)))

    def _links(self, read: _Read) -> tuple[Ref, ...]:
        thread = read.thread
        said = (block.text for post in read.posts for block in post.blocks if block.kind in ("prose", "list"))
        named = [ref for text in (thread.body, *said) for ref in references(text, thread.repository)]
        unwanted = {thread.ref, *self._config.curation.ignore_issues}
        return tuple(ref for ref in dict.fromkeys(named) if ref not in unwanted)[:_MOST_LINKS]


def _report(thread: Thread) -> str:
    return f"{thread.title}\n\n{thread.body}"


def _errors(threads: Sequence[Thread]) -> tuple[str, ...]:
    """The error that most people met comes first. Ties and wording go to the earlier of the threads.

    An error that only one bystander pasted is left out: it is often a failed attempt's, or another problem's.
    """
    met_by: dict[str, set[tuple[int, str]]] = {}
    printed: dict[str, str] = {}
    reported: set[str] = set()
    for thread in threads:
        comments = (each for each in thread.comments if each.is_evidence and not each.author.is_bot)
        for author, text in ((thread.author, _report(thread)), *((c.author, c.body) for c in comments)):
            for each in signatures(text):
                met_by.setdefault(each.key, set()).add((thread.number, author.login))
                printed.setdefault(each.key, each.text)
                if author.login == thread.author.login:
                    reported.add(each.key)
    reports = Counter({key: len(by) for key, by in met_by.items() if key in reported or len(by) > 1})
    return tuple(mask_secrets(printed[key]) for key, _ in reports.most_common(_MOST_ERRORS))


def _borrowed(status: FixStatus, own: _Read) -> FixStatus:
    """Another member's fix holds for this issue only as far as this issue does not contradict it."""
    fix = status.fixed_in or status.possibly_fixed_in
    version = Version.parse(fix.version) if fix else None
    if version and own.version and own.version >= version:
        return FixStatus()
    return FixStatus(possibly_fixed_in=fix) if fix and own.thread.state_reason == "reopened" else status


def _links_only(answer: Answer) -> Answer:
    return replace(
        answer,
        workarounds=only_linked(answer.workarounds),
        verdict=replace(answer.verdict, quote=None) if answer.verdict else None,
        fixed_in=answer.fixed_in and replace(answer.fixed_in, entry=None),
        possibly_fixed_in=answer.possibly_fixed_in and replace(answer.possibly_fixed_in, entry=None),
    )
