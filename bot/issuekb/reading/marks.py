"""The tracker's own marks, which send one issue to another."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from issuekb.config import Curation
from issuekb.reading.references import references
from issuekb.reading.sentences.pointing import Naming, disputes, namings
from issuekb.reading.sentences.reader import read_comment
from issuekb.reading.sentences.records import Mood, Says, Sentence
from issuekb.reading.sentences.targets import MarkKind, denied_marks, worded_marks
from issuekb.threads import Author, Comment, Ref, Thread, seconds

_DAY = 86_400
_NO_CURATION = Curation()
_CUES = ("dup", "the same", "favo", "track", "super", "subsum", " into ")
"""A comment with none of these holds no mark, and need not be read."""
_DAYS_AFTER_A_STATEMENT, _DAYS_AFTER_AN_OPINION = 30, 3
"""A closing that comes later was not on account of the mark."""
_HOUR_IN_DAYS = 1 / 24
"""A reply of any wording closes an issue only if the two are this near."""
_MOST_COMMENTS = 10
"""A longer thread that ends on a later issue has been dealt with, and that issue is its follow-up."""
_MOST_WORDS_BESIDE = 25
"""A longer reply has an answer of its own, and its "see also" is no more than that."""


@dataclass(frozen=True, slots=True)
class Redirect:
    target: Ref
    kind: MarkKind
    at: str
    comment_id: int | None
    trusted: bool = False
    """A maintainer made it. Only then may advice pass from this issue to its target."""
    leads: bool = False
    """This issue's readers may be sent to the target, and given its answer.

    True if the mark is trusted, or is the reporter's and no fix closed the issue. Any other mark only groups.
    """


def statements(comment: Comment, repository: str) -> tuple[Redirect, ...]:
    """What one comment plainly asserts, whoever wrote it and whatever happened next."""
    return tuple(redirect for redirect, firm in _claims(comment, repository) if firm)


def redirects(thread: Thread, curation: Curation = _NO_CURATION) -> tuple[Redirect, ...]:
    """The marks that stand, one for each target, oldest first.

    A maintainer's plain statement is enough. A stranger's, or anybody's "I think", needs the closing that
    followed it. Where a maintainer has marked the issue, no one else's mark counts. With no such words,
    the one issue that a maintainer names while closing is the mark.
    """
    marks = _written_marks(thread, curation)
    is_settled = thread.duplicate_of or any(each.trusted for each in marks.values())
    if not is_settled and (pointer := _closing_pointer(thread, curation)):
        marks[pointer.target] = pointer
    if thread.duplicate_of:
        said = marks.get(thread.duplicate_of)
        # GitHub does not tell us who closed the issue, and a reporter can close their own as a duplicate.
        trusted = is_trusted(thread.author, curation) or bool(said and said.trusted)
        at = thread.closed_at or thread.created_at
        if not said or said.kind != "duplicate" or said.at > at:
            said = Redirect(thread.duplicate_of, "duplicate", at, None)
        marks[said.target] = replace(said, trusted=trusted, leads=True)
    marks.pop(thread.ref, None)
    standing = [each for each in marks.values() if each.trusted] or _outsiders(
        thread, [each for each in marks.values() if not _is_disputed(thread, each)], curation
    )
    return tuple(sorted(standing, key=lambda mark: mark.at))


def originals(thread: Thread, curation: Curation) -> list[int]:
    """The issues of its own repository that a thread was marked as a duplicate of, or closed in favour of."""
    return [mark.target.number for mark in redirects(thread, curation) if sends_to(thread, mark)]


def sends_to(thread: Thread, mark: Redirect) -> bool:
    """Whether the mark makes the thread one problem with another of its repository."""
    is_near = mark.target == Ref(thread.repository, mark.target.number)
    return is_near and (mark.kind == "duplicate" or thread.state == "closed")


def named_by(comment: Comment, repository: str) -> list[Naming]:
    said = read_comment(comment.body, repository) if references(comment.body, repository) else ()
    return list(namings(said, repository))


def is_trusted(author: Author, curation: Curation) -> bool:
    return curation.is_maintainer(author) and not author.is_bot


def _written_marks(thread: Thread, curation: Curation) -> dict[Ref, Redirect]:
    marks: dict[Ref, Redirect] = {}
    is_undated = thread.state == "closed" and not thread.closed_at
    for comment in thread.comments:
        trusted = is_trusted(comment.author, curation)
        if marks and trusted:
            for target in _denials(comment, thread.repository):
                marks.pop(target, None)
        # Every deleted account is "ghost".
        by_reporter = comment.author.login == thread.author.login != Author().login
        if not (trusted or by_reporter) and _edited_since_closing(thread, comment):
            continue
        for redirect, firm in _claims(comment, thread.repository):
            days = _DAYS_AFTER_A_STATEMENT if firm or trusted else _DAYS_AFTER_AN_OPINION
            if (trusted and (firm or is_undated)) or _closed_after(thread, comment, days):
                mark = replace(redirect, trusted=trusted, leads=trusted or by_reporter)
                earlier = marks.get(mark.target)
                if not earlier or (mark.trusted, mark.leads) > (earlier.trusted, earlier.leads):
                    marks[mark.target] = mark
    return marks


def _closing_pointer(thread: Thread, curation: Curation) -> Redirect | None:
    if thread.state != "closed" or any(each.merged_at for each in thread.closing_pull_requests):
        return None
    spoken = [each for each in thread.comments if each.is_evidence and is_trusted(each.author, curation)]
    # With no closing date, the closing reply is taken to be the maintainers' last.
    closing = (
        [it for it in spoken if _closed_after(thread, it, _HOUR_IN_DAYS)] if thread.closed_at else spoken[-1:]
    )
    pulls = {each.number for each in (*thread.closing_pull_requests, *thread.mentioning_pull_requests)}
    for comment in reversed(closing):
        named = [it for it in named_by(comment, thread.repository) if it.target.number not in pulls]
        if not named:
            continue
        is_brief = len(comment.body.split()) <= _MOST_WORDS_BESIDE
        meant = [it for it in named if not it.in_passing] or (named if is_brief else [])
        targets = {it.target for it in meant if it.mood != Mood.DENIED} - {thread.ref}
        if len(targets) != 1 or any(it.mood != Mood.ASSERTED for it in meant if it.target in targets):
            return None
        (target,), later = targets, spoken[spoken.index(comment) + 1 :]
        # A later number is nearly always the pull request that closed it.
        is_issue = f"/issues/{target.number}" in comment.body and len(thread.comments) <= _MOST_COMMENTS
        if not (is_issue or target.number < thread.number) or any(
            target in _denials(each, thread.repository) for each in later
        ):
            return None
        return Redirect(target, "pointer", comment.created_at, comment.id, trusted=True, leads=True)
    return None


def _is_disputed(thread: Thread, mark: Redirect) -> bool:
    """A bot named the target, and the reporter then objected."""
    by_bots = (
        each.created_at
        for each in thread.comments
        if each.author.is_bot and each.is_evidence and mark.target in references(each.body, thread.repository)
    )
    since = min(by_bots, default="~")
    replies = [it for it in thread.comments if it.author == thread.author and it.created_at > since]
    return any(disputes(each) for it in replies for each in read_comment(it.body, thread.repository))


def _outsiders(thread: Thread, marks: Iterable[Redirect], curation: Curation) -> list[Redirect]:
    """Those that stand with no maintainer behind them. None leaves the repository or outweighs a fix."""
    near = [each for each in marks if each.target == Ref(thread.repository, each.target.number)]
    if not near:
        return []
    spoken = [each for each in thread.comments if each.is_evidence and is_trusted(each.author, curation)]
    said = (sentence for each in spoken for sentence in read_comment(each.body, thread.repository))
    is_merged = any(each.merged_at for each in thread.closing_pull_requests)
    if is_merged or any(each.asserts(Says.FIXED) for each in said):
        return [replace(each, leads=False) for each in near if each.leads]
    # A passer-by could open an issue, and make it the original of an old one that is about to be closed.
    # Some dumps name no maintainers, though, and there such a mark is most likely theirs.
    knows_maintainers = bool(spoken or curation.maintainers)
    return [
        each for each in near if each.leads or each.target.number < thread.number or not knows_maintainers
    ]


def _edited_since_closing(thread: Thread, comment: Comment) -> bool:
    """Whoever closed the issue may have read other words."""
    return comment.edited_after(thread.closed_at or "")


def _closed_after(thread: Thread, comment: Comment, days: float) -> bool:
    if thread.state != "closed" or not thread.closed_at:
        return False
    # Whoever closes an issue often explains a moment later.
    return -_DAY / 24 <= seconds(thread.closed_at) - seconds(comment.created_at) <= days * _DAY


def _sentences(comment: Comment, repository: str) -> tuple[Sentence, ...]:
    lowered = comment.body.lower()
    may_mark = comment.is_evidence and any(cue in lowered for cue in _CUES)
    return read_comment(comment.body, repository) if may_mark else ()


def _denials(comment: Comment, repository: str) -> list[Ref]:
    return [target for each in _sentences(comment, repository) for target in denied_marks(each)]


def _claims(comment: Comment, repository: str) -> Iterator[tuple[Redirect, bool]]:
    """Each redirect that the comment words, and whether it is firm and not just an opinion."""
    said = _sentences(comment, repository)
    is_closing = any(each.asserts(Says.CLOSE) for each in said)
    seen: set[Ref] = set()
    for target, kind, is_firm in (mark for each in said for mark in worded_marks(each)):
        if target not in seen:
            seen.add(target)
            yield Redirect(target, kind, comment.created_at, comment.id), is_firm or is_closing
