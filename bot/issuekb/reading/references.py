"""The issues that a text names, and the tracker's own marks that send one issue to another."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from issuekb.config import Curation
from issuekb.reading.fences import fenced_lines
from issuekb.threads import REPOSITORY, Comment, Ref, Thread, seconds

Kind = Literal["duplicate", "tracked"]

_DAY = 86_400
_NO_CURATION = Curation()
_NUMBER = r"[1-9][0-9]{0,8}"
_MAY_REFER = re.compile(r"#[1-9]|/issues/|/pull/|-(?<=[Gg][Hh]-)[1-9]")
_REFERENCE = re.compile(
    rf"(?:https?://[^/\s]{{1,255}}/(?P<in_url>{REPOSITORY})/(?:issues|pull)/"
    rf"|(?<![\w./-])(?P<named>{REPOSITORY})#|(?<![\w&#])#|(?<![\w/-])(?i:gh)-)"
    rf"(?P<number>{_NUMBER})(?!\w|\.\d)(?(in_url)(?:[/?#][\w/#=&-]{{0,100}})?)"
)
_NOT_A_REFERENCE = re.compile(
    r"`[^`\n]{1,500}`|<!--[^<>]{0,2000}-->"
    r"|#\d{1,9} {1,9}(?:0x[0-9a-f]|\[\w[\w -]{0,30}(?: \d+/\d+)?\] |\d+\.\d+ |DONE |CACHED|ERROR)"
    r"|\b(?i:step|frame|thread|attempt|build|line|option|item|point|case|argument|pkcs) #\d{1,9}"
)
_LINK = re.compile(r"\[[^\[\]\n]{0,200}\]\((https?://[^\s()]{1,500})\)")

# In these patterns "§N" stands for the Nth reference of the comment.
_TARGET = r"[ :(<]{0,4}(?:(?:the )?(?:issue|bug|ticket) )?§(?P<target>\d+)"
_DUPLICATE = r"\b(?:duplicate|dupe?)"
_BARE_NUMBER = re.compile(
    rf"({_DUPLICATE} of|in favou?r of(?= issue)) (?:issue |bug )?(?=[1-9]\d{{1,8}}(?:[.,;!)]?(?:\s|$)))",
    re.IGNORECASE,
)
_CLOSE = r"\bclos(?:e|ed|ing)\b"
_PATTERNS: tuple[tuple[Kind, re.Pattern[str]], ...] = (
    ("duplicate", re.compile(rf"{_DUPLICATE}(?: issue| report| bug)?(?: of| to| with|:){_TARGET}")),
    ("duplicate", re.compile(rf"\b(?:duplicates|dupes|duplicate){_TARGET}")),
    ("duplicate", re.compile(rf"\bthis (?:is|looks like) the same(?: issue| bug| problem)? as{_TARGET}")),
    ("tracked", re.compile(rf"{_CLOSE}[^§]{{0,60}}? in favou?r of[a-z -]{{0,40}}?{_TARGET}")),
    ("tracked", re.compile(rf"\btrack(?:ed|ing)?(?: [a-z]+){{0,3}}? (?:in|at|by|under|via|here){_TARGET}")),
    ("tracked", re.compile(rf"\b(?:superseded|superceded|subsumed) by{_TARGET}")),
    ("tracked", re.compile(rf"\b(?:merg|fold|consolidat)(?:e|ing) (?:this|it)(?: \w+)? into{_TARGET}")),
    (
        "tracked",
        re.compile(
            rf"§(?P<target>\d+)[^§]{{0,250}}?{_CLOSE} (?:this|it)[a-z ]{{0,20}} in favou?r of"
            r"(?: (?:that|it)(?: one| issue)?)?(?= ?[,.;!-]|$)"
        ),
    ),
)
_CUES = ("dup", "the same", "favo", "track", "super", "subsum", " into ")
_FURTHER_TARGET = re.compile(r" ?(?:, and|,|and|&|/) ?§(\d+)(?= ?(?:[,.;!&/]|and\b|$))")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
_CLAUSE_END = re.compile(r"[,;:—–(]| --? |\b(?:but|so|since|because|and)\b")
_CONDITION = re.compile(r"\b(?:if|unless|whether|wonder\w*|not sure|unsure|thought)\b")
_DOUBT = re.compile(
    r"\b(?:not|no|never|cannot|maybe|may|might|could|would|perhaps|possibl[ey]|potential(?:ly)?|probabl[ey]"
    r"|likely|guess|suspect|partial(?:ly)?|partly|near(?:ly)?|almost|sort of|kind of|kinda|related"
    r"|wrongly|incorrectly|mistakenly|reopen\w*)\b|n't\b"
)
_OPINION = re.compile(r"\b(?:think|believe|looks?|seems?|sounds?|appears?|apparently|afaict|imo)\b")
_OTHER_SUBJECT = re.compile(
    r"§|\b(?:which|that|that's|those|these|other|another|second|first|latter|former|rest|remaining|part|your)\b"
    r"(?! (?:this|it)\b)|^\W*the (?!issue |bug |problem |report )"
)
_OWN_SUBJECT = re.compile(r"\b(?:this(?: one| issue)?|it)(?: is|'s| as)\b[a-z ]{0,30}$")
_ASKS = re.compile(r"[^,;]{0,40}\?|,? ?(?:right|no|maybe|perhaps|i guess|sort of)\b")
_DENIAL = re.compile(rf"(?:\bnot|n't)(?: [a-z']+){{0,4}} {_DUPLICATE} of{_TARGET}")


@dataclass(frozen=True, slots=True)
class Redirect:
    target: Ref
    kind: Kind
    at: str
    comment_id: int | None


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

    A maintainer's plain statement is enough. A stranger's, or anybody's "I think", needs the closing
    that followed it.
    """
    marks: dict[Ref, Redirect] = {}
    for comment in thread.comments:
        trusted = curation.is_maintainer(comment.author) and not comment.author.is_bot
        if marks and trusted:
            for target in _denials(comment, thread.repository):
                marks.pop(target, None)
        for redirect, firm in _claims(comment, thread.repository):
            if (firm and trusted) or _closed_after(thread, comment, days=30 if firm or trusted else 3):
                marks.setdefault(redirect.target, redirect)
    if thread.duplicate_of:
        closed = Redirect(thread.duplicate_of, "duplicate", thread.closed_at or thread.created_at, None)
        said = marks.get(closed.target)
        if not said or said.kind != "duplicate" or said.at > closed.at:
            marks[closed.target] = closed
    marks.pop(thread.ref, None)
    return tuple(sorted(marks.values(), key=lambda mark: mark.at))


def originals(thread: Thread, curation: Curation) -> list[int]:
    """The issues of its own repository that a thread was marked as a duplicate of, or closed in favour of."""
    return [
        mark.target.number
        for mark in redirects(thread, curation)
        if mark.target.repository.lower() == thread.repository.lower()
        and (mark.kind == "duplicate" or thread.state == "closed")
    ]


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
    if comment.is_evidence and any(cue in lowered for cue in _CUES):
        for line, fenced in fenced_lines(comment.body):
            if not fenced and not line.lstrip().startswith(">"):
                own = re.sub(r'~~[^~]{1,300}~~|"[^"]{1,300}"|§', " ", line).replace("*", "").replace("’", "'")
                own = _BARE_NUMBER.sub(r"\1 #", _linkable(" ".join(own.split())))
                sentences += _SENTENCE_END.split(_REFERENCE.sub(placeholder, own).lower())
    return sentences, refs


def _denials(comment: Comment, repository: str) -> list[Ref]:
    sentences, refs = _sentences(comment, repository)
    return [refs[int(found["target"])] for each in sentences for found in _DENIAL.finditer(each)]


def _claims(comment: Comment, repository: str) -> Iterator[tuple[Redirect, bool]]:
    """Each redirect that the comment words, and whether it is firm and not just an opinion."""
    sentences, refs = _sentences(comment, repository)
    closing = any(re.search(r"\bclosing\b|(?:going to|'ll|will) close", each) for each in sentences)
    seen: set[Ref] = set()
    for sentence in (each for each in sentences if "§" in each):
        for kind, pattern in _PATTERNS:
            for found in pattern.finditer(sentence):
                before = sentence[max(0, found.start() - 200) : found.start()]
                after = sentence[found.end() : found.end() + 200]
                clause = _CLAUSE_END.split(before)[-1]
                if not _asserts(before, clause, found[0], after):
                    continue
                is_opinion = _OPINION.search(clause + after[:12]) or "the same" in found[0]
                firm = closing or not is_opinion
                for index in _targets(found["target"], after):
                    if refs[index] not in seen:
                        seen.add(refs[index])
                        yield Redirect(refs[index], kind, comment.created_at, comment.id), firm


def _asserts(before: str, clause: str, claim: str, after: str) -> bool:
    """False for a question, a doubt, a denial, and a remark about some other issue."""
    if claim.startswith("§"):
        verb_clause = _CLAUSE_END.split(claim)[-1]
        return not (_DOUBT.search(verb_clause) or _CONDITION.search(verb_clause) or after.startswith("?"))
    if _CONDITION.search(before) or _DOUBT.search(clause) or _ASKS.match(after):
        return False
    if re.match(r"\W*(?:is|was|can|should|shall|does|why) (?:this|it|we|i)\b", clause):
        return False
    if claim.startswith("this"):
        return True
    if claim.startswith("clos"):
        return not re.search(r"§\d+ (?:\w+ ){1,3}$", clause)
    if claim.startswith("track") and re.search(r"\btrack(?:ing)? (?:that|the|those|support)\b", claim):
        return False
    return bool(_OWN_SUBJECT.search(clause)) or not _OTHER_SUBJECT.search(clause)


def _targets(first: str, after: str) -> Iterator[int]:
    yield int(first)
    position = 0
    while further := _FURTHER_TARGET.match(after, position):
        yield int(further[1])
        position = further.end()
