"""What a claim is about: the release or the pull request with the fix, or the issue that this one repeats."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

from issuekb.patterns import regex
from issuekb.reading.sentences.mood import clause_before
from issuekb.reading.sentences.records import Claim, Mood, Says, Sentence
from issuekb.reading.versions import NUMBER, Version, product_name
from issuekb.threads import Ref

MarkKind = Literal["duplicate", "tracked", "pointer"]
"""A `pointer` has no set wording, so its target may turn out to be a pull request."""

PLACEHOLDER = regex(r"§(\d+)")
_OTHER_FAULT = regex(
    r"\b(?:work-?around|upstream|similar|related|another|other|different|separate|bug that|which)\b"
)
_FUTURE = regex(
    r"""'ll\b | \b(?:will|going\ to|next|upcoming|soon|shortly|planned|goes\ out)\b
      | \bshould\ (?:go|be\ out|ship)\b
      | (?:\bnot|n't)\b [^.]{0,30} \b(?:yet|out|released)\b | \b(?:unreleased|to\ be\ (?:out|released))\b
    """,
    re.VERBOSE,
)
_OWN_WORDS = regex(r"i\b(?!.* fix)|spoke|never|scratch|strike|forget|ignore|disregard")
_PULL = regex(r"(?: now)?(?: (?:by|in|via|with) )?(?:pr |pull request )?§(\d+)")
_FURTHER_TARGET = regex(r" ?(?:, and|,|and|&|/) ?§(\d+)(?= ?(?:[,.;!&/]|and\b|$))")
_OPINION = regex(
    r"\b(?:think|believe|looks?|seems?|sounds?|appears?|apparently|probably|likely|could|would|the same)\b"
)
_OTHER_SUBJECT = regex(
    r"""§                                                             # #25 is a duplicate of #26
      | \b(?:which|that|that's|those|these|other|another|second|first|latter|former|rest|remaining
           |part|your)\b
        (?!\ (?:this|it)\b)                                           # the second problem is tracked in
      | ^\W*the\ (?!issue\ |bug\ |problem\ |report\ )                 # the crash is tracked in
    """,
    re.VERBOSE,
)
_OWN_SUBJECT = regex(r"\b(?:this(?: one| issue)?|it)(?: is|'s| as)\b[a-z ]{0,30}$")
_TRACKS_SOMETHING_ELSE = regex(r"track(?:ing)? (?:that|the|those|support)\b")


class NamedRelease(NamedTuple):
    version: Version
    is_promised: bool
    """It was still to come."""


class WordedMark(NamedTuple):
    target: Ref
    kind: MarkKind
    is_firm: bool
    """More than an opinion."""


def fixing_release(sentence: Sentence, repository: str) -> NamedRelease | None:
    """The release of this project that the sentence says has the fix."""
    name = repository.lower().rpartition("/")[2]
    # A sentence that points at another project gives that project's version.
    # Only the name is compared, since a repository keeps it when it moves to another owner.
    if sentence.asserts(Says.TAKES_BACK) or _linked_names(sentence) - {name}:
        return None
    after, around = _release_patterns(repository)
    for claim in _own_fixes(sentence):
        found = after.match(sentence.plain, claim.end) or next(
            (each for each in around.finditer(sentence.plain) if each.start("version") < claim.end), None
        )
        if found and (version := Version.parse(found["version"])):
            return NamedRelease(version, bool(_FUTURE.search(sentence.plain)))
    return None


def says_this_is_fixed(sentence: Sentence) -> bool:
    return any(_own_fixes(sentence)) and not sentence.asserts(Says.TAKES_BACK)


def fixing_pulls(sentence: Sentence, repository: str) -> Iterator[int]:
    """The numbers in "fixed by #12"."""
    for claim in _own_fixes(sentence):
        found = _PULL.match(sentence.plain, claim.end)
        if found and (ref := sentence.refs[int(found[1])]) == Ref(repository, ref.number):
            yield ref.number


def worded_marks(sentence: Sentence) -> Iterator[WordedMark]:
    """The issues that the sentence says this one repeats, or is tracked in."""
    for claim in sentence.asserted(Says.SAME_AS):
        words, clause = sentence.plain[claim.start : claim.end], clause_before(sentence.plain, claim.start)
        if _is_about_this_issue(words, clause):
            kind: MarkKind = "duplicate" if "dup" in words or "the same" in words else "tracked"
            is_opinion = _OPINION.search(f"{clause}{words} {sentence.plain[claim.end :][:12]}")
            yield from (WordedMark(each, kind, not is_opinion) for each in _targets(sentence, claim))


def tells_of_removal(sentence: Sentence) -> bool:
    """Something was taken out of the product. Anyone can tell that, but only take back their own words."""
    said = (sentence.plain[each.start : each.end] for each in sentence.asserted(Says.TAKES_BACK))
    return not all(map(_OWN_WORDS.match, said))


def denied_marks(sentence: Sentence) -> list[Ref]:
    denied = (each for each in sentence.claims_of(Says.SAME_AS) if each.mood == Mood.DENIED)
    return [target for claim in denied for target in _targets(sentence, claim)]


def _own_fixes(sentence: Sentence) -> Iterator[Claim]:
    for claim in sentence.asserted(Says.FIXED):
        if not _OTHER_FAULT.search(sentence.plain, 0, claim.start):
            yield claim


def _linked_names(sentence: Sentence) -> set[str]:
    linked = re.findall(r"github\.com/[\w.-]{1,100}/([\w.-]{1,100})/", sentence.text.lower())
    return {*linked, *(each.repository.lower().rpartition("/")[2] for each in sentence.refs)}


@cache
def _release_patterns(repository: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """For a version that follows the claim, and for one that opens its sentence or clause."""
    ours = "|".join(map(re.escape, (repository.lower().rpartition("/")[2], product_name(repository))))
    # Only words for this product may stand by the number: "fixed in Terraform 1.5" is about another.
    release = rf"""
        (?: (?:the|our|version|release|provider|latest|current|new|next|patch|{ours})
            [ ,(=:@-]{{1,3}} ){{0,4}}
        {NUMBER}
        (?! \ of\  (?! (?:(?:the|this|our)\ )? (?:terraform\ )? (?:[\w-]+\ )? (?:provider|{ours}) ) )"""
    after = rf"""(?: (?:\ (?:by|in|via)\ )? (?:pr\ )? §\d+ ,? (?:\ and)? )? (?:\ now)? \ ? \(?
        (?:(?:in|with|by|as\ of|since|starting\ (?:with|in|from)):?\ \(?)?
        {release}"""
    # Where no verb ties it to the fix, a number such as 13.1 is too often an operating system's.
    around = rf"""(?: ^\W{{0,3}} | [,;:—-]\  | \b(?:and|so|think|believe|that|to|try|released|cut|tagged)\  )
        (?:(?:as\ of|since|in|starting\ with)\ )? (?! \d+\.\d+ (?![\d.]*\.\d) ) {release}"""
    return re.compile(after, re.VERBOSE), re.compile(around, re.VERBOSE)


def _is_about_this_issue(words: str, clause: str) -> bool:
    if words.startswith("this") or "§" not in words:
        return True
    if words.startswith("clos"):
        return not re.search(r"§\d+ (?:\w+ ){1,3}$", clause)
    is_other = _OTHER_SUBJECT.search(clause) and not _OWN_SUBJECT.search(clause)
    return not (is_other or _TRACKS_SOMETHING_ELSE.match(words))


def _targets(sentence: Sentence, claim: Claim) -> Iterator[Ref]:
    yield sentence.refs[int(PLACEHOLDER.findall(sentence.plain, 0, claim.end)[-1])]
    position = claim.end
    while further := _FURTHER_TARGET.match(sentence.plain, position):
        yield sentence.refs[int(further[1])]
        position = further.end()
