"""The issues that a text names, and the tracker's own marks that send one issue to another."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from issuekb.config import Curation
from issuekb.reading.fences import fenced_lines
from issuekb.reading.mark_wording import BARE_NUMBER, CUES, Kind, denied_references, worded_marks
from issuekb.threads import REPOSITORY, Author, Comment, Ref, Thread, seconds

_DAY = 86_400
_NO_CURATION = Curation()
_NUMBER = r"[1-9][0-9]{0,8}"
_MAY_REFER = re.compile(r"#[1-9]|/issues/|/pull/|-(?<=[Gg][Hh]-)[1-9]")
_REFERENCE = re.compile(
    rf"""
    (?: https?://[^/\s]{{1,255}}/ (?P<in_url>{REPOSITORY}) /(?:issues|pull)/   # an address
      | (?<![\w./-]) (?P<named>{REPOSITORY}) \#                                # owner/name#12
      | (?<![\w&#]) \#                                                         # #12, but not &#39;
      | (?<![\w/-]) (?i:gh)- )                                                 # GH-12
    (?P<number>{_NUMBER}) (?!\w|\.\d)
    (?(in_url) (?:(?:[/#]|\?(?=\w))[\w/#=&-]{{0,100}})? )                      # /files, #issuecomment-1
    """,
    re.VERBOSE,
)
_NOT_A_REFERENCE = re.compile(
    r"""
    `[^`\n]{1,500}` | <!--[^<>]{0,2000}-->
    | \#\d{1,9}\ {1,9}
      (?: 0x[0-9a-f]                                                           # a stack frame: #3 0x7f
        | \[\w[\w -]{0,30}(?:\ \d+/\d+)?\]\  | \d+\.\d+\  | DONE\  | CACHED | ERROR )   # Docker: #5 DONE
    | \b(?i:step|frame|thread|attempt|build|line|option|item|point|case|argument|pkcs)\ \#\d{1,9}
    """,
    re.VERBOSE,
)
_LINK = re.compile(r"\[[^\[\]\n]{0,200}\]\((https?://[^\s()]{1,500})\)")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
_SAYS_FIXED = re.compile(
    r"""
    (?<!not\ ) (?<!n't\ ) (?<!be\ ) \b(?:fixed|resolved|released|shipped|landed)\b
    (?: \ (?:in|by|with|as\ of|on|via|now) | [.!] )                            # fixed in 2.4, Fixed.
    """,
    re.VERBOSE | re.IGNORECASE,
)
_DAYS_AFTER_A_STATEMENT, _DAYS_AFTER_AN_OPINION = 30, 3
"""A closing that comes later was not on account of the mark."""


@dataclass(frozen=True, slots=True)
class Redirect:
    target: Ref
    kind: Kind
    at: str
    comment_id: int | None
    trusted: bool = False
    """A maintainer made it. Only then may advice pass from this issue to its target."""
    leads: bool = False
    """This issue's readers may be sent to the target, and given its answer.

    True if the mark is trusted, or is the reporter's and no fix closed the issue. Any other mark only groups.
    """


def references(text: str, repository: str) -> tuple[Ref, ...]:
    """The distinct issues and pull requests named outside code, in order."""
    if not _MAY_REFER.search(text):
        return ()
    lines = (line for line, fenced in fenced_lines(text) if not fenced and _MAY_REFER.search(line))
    matches = (found for line in lines for found in _REFERENCE.finditer(_linkable(line)))
    return tuple(dict.fromkeys(_ref(found, repository) for found in matches))


def statements(comment: Comment, repository: str) -> tuple[Redirect, ...]:
    """What one comment plainly asserts, whoever wrote it and whatever happened next."""
    return tuple(redirect for redirect, firm in _claims(comment, repository) if firm)


def redirects(thread: Thread, curation: Curation = _NO_CURATION) -> tuple[Redirect, ...]:
    """The marks that stand, one for each target, oldest first.

    A maintainer's plain statement is enough. A stranger's, or anybody's "I think", needs the closing that
    followed it. Where a maintainer has marked the issue, no one else's mark counts.
    """
    marks = _written_marks(thread, curation)
    if thread.duplicate_of:
        said = marks.get(thread.duplicate_of)
        # GitHub does not tell us who closed the issue, and a reporter can close their own as a duplicate.
        trusted = _is_trusted(thread.author, curation) or bool(said and said.trusted)
        at = thread.closed_at or thread.created_at
        if not said or said.kind != "duplicate" or said.at > at:
            said = Redirect(thread.duplicate_of, "duplicate", at, None)
        marks[said.target] = replace(said, trusted=trusted, leads=True)
    marks.pop(thread.ref, None)
    standing = [each for each in marks.values() if each.trusted] or _outsiders(
        thread, marks.values(), curation
    )
    return tuple(sorted(standing, key=lambda mark: mark.at))


def originals(thread: Thread, curation: Curation) -> list[int]:
    """The issues of its own repository that a thread was marked as a duplicate of, or closed in favour of."""
    return [
        mark.target.number
        for mark in redirects(thread, curation)
        if mark.target.repository.lower() == thread.repository.lower()
        and (mark.kind == "duplicate" or thread.state == "closed")
    ]


def _is_trusted(author: Author, curation: Curation) -> bool:
    return curation.is_maintainer(author) and not author.is_bot


def _written_marks(thread: Thread, curation: Curation) -> dict[Ref, Redirect]:
    marks: dict[Ref, Redirect] = {}
    for comment in thread.comments:
        trusted = _is_trusted(comment.author, curation)
        if marks and trusted:
            for target in _denials(comment, thread.repository):
                marks.pop(target, None)
        # Every deleted account is "ghost".
        by_reporter = comment.author.login == thread.author.login != Author().login
        if not (trusted or by_reporter) and _edited_since_closing(thread, comment):
            continue
        for redirect, firm in _claims(comment, thread.repository):
            days = _DAYS_AFTER_A_STATEMENT if firm or trusted else _DAYS_AFTER_AN_OPINION
            if (firm and trusted) or _closed_after(thread, comment, days):
                mark = replace(redirect, trusted=trusted, leads=trusted or by_reporter)
                earlier = marks.get(mark.target)
                if not earlier or (mark.trusted, mark.leads) > (earlier.trusted, earlier.leads):
                    marks[mark.target] = mark
    return marks


def _outsiders(thread: Thread, marks: Iterable[Redirect], curation: Curation) -> list[Redirect]:
    """Those that stand with no maintainer behind them. None leaves the repository or outweighs a fix."""
    near = [each for each in marks if each.target == Ref(thread.repository, each.target.number)]
    if not near:
        return []
    spoken = [
        each.body for each in thread.comments if each.is_evidence and _is_trusted(each.author, curation)
    ]
    if any(each.merged_at for each in thread.closing_pull_requests) or any(map(_SAYS_FIXED.search, spoken)):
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


def _closed_after(thread: Thread, comment: Comment, days: int) -> bool:
    if thread.state != "closed" or not thread.closed_at:
        return False
    # Whoever closes an issue often explains a moment later.
    return -_DAY / 24 <= seconds(thread.closed_at) - seconds(comment.created_at) <= days * _DAY


def _linkable(line: str) -> str:
    """The line as GitHub would link it: a link's label gives way to its address."""
    return _NOT_A_REFERENCE.sub(" code ", _LINK.sub(r"\1", line))


def _ref(found: re.Match[str], repository: str) -> Ref:
    return Ref(found["in_url"] or found["named"] or repository, int(found["number"]))


def _sentences(comment: Comment, repository: str) -> tuple[list[str], list[Ref]]:
    """The writer's own sentences in lower case, and the references that their "§N" stand for."""
    refs: list[Ref] = []

    def placeholder(found: re.Match[str]) -> str:
        refs.append(_ref(found, repository))
        return f"§{len(refs) - 1}"

    sentences: list[str] = []
    lowered = comment.body.lower()
    if comment.is_evidence and any(cue in lowered for cue in CUES):
        for line, fenced in fenced_lines(comment.body):
            if not fenced and not line.lstrip().startswith(">"):
                own = re.sub(r'~~[^~]{1,300}~~|"[^"]{1,300}"|§', " ", line).replace("*", "").replace("’", "'")
                own = BARE_NUMBER.sub(r"\1 #", _linkable(" ".join(own.split())))
                sentences += _SENTENCE_END.split(_REFERENCE.sub(placeholder, own).lower())
    return sentences, refs


def _denials(comment: Comment, repository: str) -> list[Ref]:
    sentences, refs = _sentences(comment, repository)
    return [refs[each] for each in denied_references(sentences)]


def _claims(comment: Comment, repository: str) -> Iterator[tuple[Redirect, bool]]:
    """Each redirect that the comment words, and whether it is firm and not just an opinion."""
    sentences, refs = _sentences(comment, repository)
    seen: set[Ref] = set()
    for reference, kind, is_firm in worded_marks(sentences):
        if refs[reference] not in seen:
            seen.add(refs[reference])
            yield Redirect(refs[reference], kind, comment.created_at, comment.id), is_firm
