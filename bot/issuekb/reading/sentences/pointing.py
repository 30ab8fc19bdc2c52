"""The issues that a sentence sends its reader to, whatever its wording, and how surely."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from issuekb.patterns import regex
from issuekb.reading.sentences.mood import clause_before, mood_of
from issuekb.reading.sentences.records import Mood, Says, Sentence
from issuekb.reading.sentences.targets import PLACEHOLDER, fixing_pulls
from issuekb.threads import Ref

_SETS_APART = regex(r"\b(?:unlike|unrelated|different|differs?|distinct|separate)\b")
_IN_PASSING = regex(r"\b(?:also|related|similar|separately|latter|former|part|rest)\b")
_THEN_SETS_APART = regex(
    r" (?:is|was|looks|seems)(?:n't| not| (?:\w+ ){0,2}(?:unrelated|different|distinct|separate))\b"
)
_WANTS_DETAILS = regex(
    r"""\b(?: provide | share | include | add | need | post | attach | without ) (?:\ [\w,-]+){0,3}?
        \ (?: reproduc\w+ | mre | example | details | information | logs )\b
      | \b(?:don't|do\ not)\ \w+\ screenshots
    """,
    re.VERBOSE,
)
_SAMENESS = regex(r"\b(?:duplicate|dupe?|the same|related)\b")
_REOPEN = regex(r"\bre-?open")


class Naming(NamedTuple):
    target: Ref
    mood: Mood
    in_passing: bool
    """As in "see also", or for one part of the report."""


def namings(said: Sequence[Sentence], repository: str) -> Iterator[Naming]:
    """Of the comment's own repository, less what it shows to be a pull request."""
    # What a request for details names is a guide to writing reports.
    wants_details = any(_WANTS_DETAILS.search(each.plain) for each in said)
    for sentence in (each for each in said if not wants_details or each.asserts(Says.SAME_AS)):
        plain, pulls = sentence.plain, set(fixing_pulls(sentence, repository))
        # Where markup is dropped, a digit can run into a placeholder.
        for found in (it for it in PLACEHOLDER.finditer(plain) if int(it[1]) < len(sentence.refs)):
            target, clause = sentence.refs[int(found[1])], clause_before(plain, found.start())
            is_pull = target.number in pulls or f"/pull/{target.number}" in sentence.text
            if target == Ref(repository, target.number) and not is_pull:
                is_apart = _SETS_APART.search(clause) or _THEN_SETS_APART.match(plain, found.end())
                mood = Mood.DENIED if is_apart else mood_of(plain, *found.span())
                yield Naming(target, mood, bool(_IN_PASSING.search(clause)))


def disputes(sentence: Sentence) -> bool:
    """Whether it objects to an issue's being called a duplicate."""
    plain = sentence.plain
    denied = (mood_of(plain, *each.span()) == Mood.DENIED for each in _SAMENESS.finditer(plain))
    objects = (*_SETS_APART.finditer(plain), *_REOPEN.finditer(plain))
    return any(denied) or any(mood_of(plain, *each.span()) != Mood.DENIED for each in objects)
