"""Finds the open issues that repeat another, which is either still open or was dealt with."""

from dataclasses import dataclass, replace

from issuekb.cleanup.records import Closable, Sign, ground_when_done, is_work, sign_of
from issuekb.cleanup.released import fix_sign, is_met_since
from issuekb.cleanup.settled import is_last_word
from issuekb.config import Config
from issuekb.matching.decision import level
from issuekb.matching.evidence import Evidence
from issuekb.matching.groups import Grouping
from issuekb.matching.judgements import evidence_of
from issuekb.problems.fixes.upgrade import upgrade_advice
from issuekb.problems.known import KnownProblems
from issuekb.problems.members import Member
from issuekb.reading.marks import statements
from issuekb.store.edges import EdgeTable
from issuekb.store.source import Store
from issuekb.threads import Ref

_PROBABLY = 0.5
"""Lower than a comment needs, because a maintainer reads each entry before acting on it."""
_MERGED = 1.0
_MARKED = 0.82
_MARKED_BUT_DISCUSSED = 0.45
_BY_RULE = 0.7
"""The same error on the same resource, a near copy, or the judge's word."""
_BY_CONFIDENCE = 0.75
"""Times the confidence. An issue that the ranker is sure of, and that people left open, often differs."""
_AGAINST_A_REPLY = -0.12
"""A maintainer has read it, and did not call it a duplicate."""
_MOST_HOPS = 3


@dataclass(frozen=True)
class Repeat:
    """Why an issue is taken to repeat another."""

    target: Ref
    strength: float
    sign: Sign
    confidence: float | None = None
    """None where a person said so."""


class Repeats:
    def __init__(self, store: Store, config: Config, grouping: Grouping) -> None:
        self._store, self._config, self._grouping = store, config, grouping
        self._problems = KnownProblems(store, config)
        bar = min(_PROBABLY, config.comment.thresholds.answer)
        self._thresholds = replace(config.comment.thresholds, answer=bar)

    def of(self, issue: Member) -> Closable | None:
        repeat = self._merged(issue) or self._marked(issue) or self._matched(issue)
        if repeat is None or not (trail := self._trail(issue, repeat.target)):
            return None
        is_guess = repeat.confidence is not None
        if is_guess and any(self._is_deliberate(issue, each) for each in trail):
            return None
        original = trail[-1]
        closable = Closable(
            issue.thread, "duplicate", repeat.strength, (repeat.sign,), original.thread, repeat.confidence
        )
        return self._with_its_ending(closable, issue, original)

    def _merged(self, issue: Member) -> Repeat | None:
        ref = issue.thread.ref
        if not any(ref in each for each in self._config.curation.merge):
            return None
        canonical = Ref(ref.repository, self._grouping.of(ref).canonical)
        return Repeat(canonical, _MERGED, Sign("The config merges the two"))

    def _marked(self, issue: Member) -> Repeat | None:
        for post in (each for each in reversed(issue.posts) if not each.by_onlooker):
            for mark in statements(post.comment, post.repository) if post.comment else ():
                strength = _MARKED if is_last_word(issue, post) else _MARKED_BUT_DISCUSSED
                return Repeat(mark.target, strength, sign_of(issue, post, "pointed to it"))
        return None

    def _matched(self, issue: Member) -> Repeat | None:
        edges = EdgeTable(self._store).of(issue.thread.ref)
        if not (edges and edges.matched):
            return None
        evidence = evidence_of(edges)
        if level(edges.confidence, evidence, self._thresholds) != "answer":
            return None
        strength, says = (
            _BY_CONFIDENCE * edges.confidence,
            f"They match with confidence {edges.confidence:.0%}",
        )
        if evidence & {Evidence.SAME_ERROR, Evidence.SAME_CHANGE}:
            strength, says = max(strength, _BY_RULE), "They show the same fault in the same place"
        elif Evidence.NEAR_COPY in evidence:
            strength, says = max(strength, _BY_RULE), "They have nearly the same title and words"
        if Evidence.JUDGED_SAME in evidence:
            strength, says = max(strength, _BY_RULE), f"{says}, and the judge finds them the same"
        strength += _AGAINST_A_REPLY * _was_read(issue)
        return Repeat(Ref(issue.thread.repository, edges.matched), strength, Sign(says), edges.confidence)

    def _trail(self, issue: Member, target: Ref) -> list[Member]:
        """The target, and where it was closed in favour of. Empty if that leads nowhere, or back here."""
        curation, own = self._config.curation, issue.thread.ref
        trail: list[Member] = []
        for _ in range(_MOST_HOPS):
            thread = self._store.thread(target) if target == Ref(own.repository, target.number) else None
            is_split = any(own in apart and target in apart for apart in curation.apart)
            if thread is None or target == own or is_split or curation.ignores(thread):
                break
            trail.append(self._problems.member(target))
            if not (onward := trail[-1].redirect):
                return trail
            target = onward.target
        return []

    def _is_deliberate(self, issue: Member, other: Member) -> bool:
        """Someone who has both in view, such as the writer of both, would not file one problem twice."""
        is_same_writer = issue.thread.author.login == other.thread.author.login
        is_sent_twice = issue.thread.title == other.thread.title and other.thread.state == "open"
        pairs = ((issue.thread.ref, other.thread.ref), (other.thread.ref, issue.thread.ref))
        is_linked = any(named in self._problems.alone(own).answer.links for own, named in pairs)
        return is_linked or (is_same_writer and not is_sent_twice)

    def _with_its_ending(self, closable: Closable, issue: Member, original: Member) -> Closable | None:
        thread, other = issue.thread, original.thread
        # Only the original's fix is borrowed: a later report that was fixed may be a lookalike.
        answer = self._problems.alone(other.ref).answer
        if other.state == "open" and not answer.fixed_in:
            return closable
        # A report that came after the fix is a regression, unless it is from an older release.
        came_before = thread.created_at < (other.closed_at or "~")
        if answer.fixed_in and (advice := upgrade_advice(answer, thread)):
            is_cured = advice.kind == "upgrade" or (advice.kind == "unknown" and came_before)
            if not is_cured or is_met_since(issue, advice.fix):
                return None
            signs = (*closable.signs, fix_sign(advice.fix))
            return replace(closable, ground=ground_when_done(thread), signs=signs, fix=advice)
        lead, is_merged = answer.lead, any(each.merged_at for each in other.closing_pull_requests)
        if answer.has_word_of_fix or is_merged or (lead and lead.kind == "fixed"):
            sign = Sign("The original was closed as done after this was opened", other.url)
            return replace(closable, signs=(*closable.signs, sign)) if came_before else None
        is_answered = answer.official or (lead and lead.kind != "workaround" and "unsure" not in lead.doubts)
        # It went stale, or the project turned the older one down and has taken this one on.
        if not is_answered or (is_work(thread) and closable.confidence is not None and _was_read(issue)):
            return None
        url = lead.url if lead else other.url
        return replace(
            closable, signs=(*closable.signs, Sign("The original has an answer", url)), answer_url=url
        )


def _was_read(issue: Member) -> bool:
    return issue.curation.is_maintainer(issue.thread.author) or any(it.by_maintainer for it in issue.posts)
