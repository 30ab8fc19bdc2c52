"""Finds the open issues that repeat another, which is either still open or was dealt with."""

from dataclasses import dataclass, replace

from issuekb.answers.answer import Answerer
from issuekb.answers.fixes.finder import FixFinder
from issuekb.answers.fixes.upgrade import upgrade_advice
from issuekb.answers.members import Member
from issuekb.answers.stored import member
from issuekb.config import Config
from issuekb.matching.decision import level
from issuekb.matching.evidence import Evidence
from issuekb.matching.groups import Grouping
from issuekb.matching.judgements import evidence_of
from issuekb.service.closing import decided
from issuekb.service.closing.kinds import ground_when_done, is_work
from issuekb.service.closing.records import Closable, Sign
from issuekb.service.closing.released import fails_since, fix_sign
from issuekb.service.closing.settled import stands
from issuekb.service.closing.signs import sign_of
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
class Pointer:
    """Why an issue is taken to repeat another."""

    target: Ref
    strength: float
    sign: Sign
    confidence: float | None = None
    """None where a person said so."""


class Repeats:
    def __init__(self, store: Store, config: Config, grouping: Grouping, finder: FixFinder) -> None:
        self._store, self._config, self._grouping, self._finder = store, config, grouping, finder
        self._answerer = Answerer(store, config)
        bar = min(_PROBABLY, config.comment.thresholds.answer)
        self._thresholds = replace(config.comment.thresholds, answer=bar)

    def of(self, issue: Member) -> Closable | None:
        pointer = self._merged(issue) or self._marked(issue) or self._matched(issue)
        if pointer is None or not (trail := self._trail(issue, pointer.target)):
            return None
        is_guess = pointer.confidence is not None
        if is_guess and any(self._is_deliberate(issue, each) for each in trail):
            return None
        original = trail[-1]
        closable = Closable(
            issue.thread, "duplicate", pointer.strength, (pointer.sign,), original.thread, pointer.confidence
        )
        return self._with_its_ending(closable, issue, original)

    def _merged(self, issue: Member) -> Pointer | None:
        ref = issue.thread.ref
        if not any(ref in each for each in self._config.curation.merge):
            return None
        canonical = Ref(ref.repository, self._grouping.of(ref).canonical)
        return Pointer(canonical, _MERGED, Sign("The config merges the two"))

    def _marked(self, issue: Member) -> Pointer | None:
        if not (mark := decided.marked_original(issue)):
            return None
        target, comment_id = mark
        post = next(each for each in issue.posts if each.comment_id == comment_id)
        strength = _MARKED if stands(issue, comment_id) else _MARKED_BUT_DISCUSSED
        return Pointer(target, strength, sign_of(issue, post, "pointed to it"))

    def _matched(self, issue: Member) -> Pointer | None:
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
            strength, says = max(strength, _BY_RULE), "They show the same fault on the same resource"
        elif Evidence.NEAR_COPY in evidence:
            strength, says = max(strength, _BY_RULE), "They have nearly the same title and words"
        if Evidence.JUDGED_SAME in evidence:
            strength, says = max(strength, _BY_RULE), f"{says}, and the judge finds them the same"
        strength += _AGAINST_A_REPLY * (decided.is_ours(issue) or any(it.for_project for it in issue.posts))
        return Pointer(Ref(issue.thread.repository, edges.matched), strength, Sign(says), edges.confidence)

    def _trail(self, issue: Member, target: Ref) -> list[Member]:
        """The target, and where it was closed in favour of. Empty if that leads nowhere, or back here."""
        curation, own = self._config.curation, issue.thread.ref
        trail: list[Member] = []
        for _ in range(_MOST_HOPS):
            thread = self._store.thread(target) if target == Ref(own.repository, target.number) else None
            is_split = any(own in apart and target in apart for apart in curation.apart)
            if thread is None or target == own or is_split or curation.ignores(thread):
                break
            trail.append(member(self._store, curation, thread))
            if not (onward := trail[-1].redirect):
                return trail
            target = onward.target
        return []

    def _is_deliberate(self, issue: Member, other: Member) -> bool:
        """Someone who has both in view, such as the writer of both, would not file one problem twice."""
        is_same_writer = issue.thread.author.login == other.thread.author.login
        is_sent_twice = issue.thread.title == other.thread.title and other.thread.state == "open"
        return decided.were_kept_apart(issue, other) or (is_same_writer and not is_sent_twice)

    def _with_its_ending(self, closable: Closable, issue: Member, original: Member) -> Closable | None:
        thread, other = issue.thread, original.thread
        # Only the original's fix is borrowed: a later report that was fixed may be a lookalike.
        answer = self._answerer.answer_threads(other)
        if other.state == "open" and not answer.fixed_in:
            return closable
        if not decided.was_dealt_with(original, answer):
            return None
        # A report that came after the fix is a regression, unless it is from an older release.
        came_before = thread.created_at < (other.closed_at or "~")
        if answer.fixed_in and (advice := upgrade_advice(answer, thread)):
            is_cured = advice.kind == "upgrade" or (advice.kind == "unknown" and came_before)
            if not is_cured or fails_since(issue, advice.fix, self._finder):
                return None
            signs = (*closable.signs, fix_sign(advice.fix))
            return replace(closable, ground=ground_when_done(thread), signs=signs, fix=advice)
        if (
            answer.unreleased
            or decided.was_changed_for(original)
            or (answer.lead and answer.lead.kind == "fixed")
        ):
            sign = Sign("The original was closed as done after this was opened", other.url)
            return replace(closable, signs=(*closable.signs, sign)) if came_before else None
        if is_work(thread) and closable.confidence is not None and any(it.for_project for it in issue.posts):
            # The project turned the older one down, but has taken this one on.
            return None
        url = answer.lead.url if answer.lead else other.url
        return replace(
            closable, signs=(*closable.signs, Sign("The original has an answer", url)), answer_url=url
        )
