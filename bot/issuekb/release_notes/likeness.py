"""What a line and a report have in common, and where they differ."""

import re
from collections.abc import Iterable, Iterator

from issuekb.matching.evidence import LineEvidence
from issuekb.reading.concern import Concern, name_key, stems
from issuekb.reading.names import name_words
from issuekb.reading.terraform.symptoms import symptoms_fixed
from issuekb.reading.topics import Topic, leaf

_LONG_NAME = 3
"""Words. So many seldom meet by chance, so they need not all stand in the title."""
_MOST_OF_A_NAME = 3 / 4
"""Of its words, for a long name to count as spelt out."""

_IN_ANY_NAME = stems("id ids enable enabled all")
_IN_ANY_LINE = _IN_ANY_NAME | stems(
    """add allow also an api apply argument attribute being block bug cause change config configuration
    correct correctly create data error fail failure field fix issue longer make manage new no not now only
    plan prevent property properly provider resource return set source specify state support
    terraform update use value without"""
)


def own_words(text: str, resource: str) -> frozenset[str]:
    """Those that could tell one line about a resource from the next."""
    parts = " ".join(name_words(re.sub(r"\d", " ", text)))
    return frozenset(each for each in stems(parts) - _IN_ANY_LINE - stems(resource) if len(each) > 2)


def name_evidence(concern: Concern, topic: Topic, path: str, resource: str) -> set[LineEvidence]:
    """Empty where the report has nothing of this name."""
    key, found = name_key(path), set()
    if key in concern.title_names | concern.failing_names:
        found.add(LineEvidence.SAME_NAME)
    elif is_spelt_out(concern, leaf(path), resource):
        found.add(LineEvidence.SPELT_OUT)
    elif key in concern.passing_names and not is_common_word(path):
        found.add(LineEvidence.NAMED_IN_PASSING)
    return found | set(block_evidence(concern, topic, path)) if found else found


def is_common_word(path: str) -> bool:
    """Such as `name` or `tags`, which many blocks of one resource have."""
    return len(name_words(leaf(path))) < 2


def is_spelt_out(concern: Concern, name: str, resource: str) -> bool:
    """Whether a report has "dead letter queue" for `dead_letter_queue_enabled`."""
    parts = stems(" ".join(name_words(name))) - _IN_ANY_NAME
    telling = parts - stems(resource)
    in_title = telling & concern.title_words
    if len(telling) < _LONG_NAME:
        return len(parts) > 1 and bool(in_title) and parts <= concern.title_words
    if " ".join(name_words(name)[:_LONG_NAME]) in concern.text.lower() and telling <= concern.words:
        return True
    return len(in_title) > 1 and len(telling & concern.words) >= _MOST_OF_A_NAME * len(telling)


def block_evidence(concern: Concern, topic: Topic, path: str) -> Iterator[LineEvidence]:
    """An error gives only the last part of a path. The configuration shows the rest."""
    *above, name = path.split(".")
    theirs = concern.parents.get(name)
    if above and theirs:
        differs = above[-1] not in theirs
    elif above:
        differs = is_common_word(path) and not stems(above[-1].replace("_", " ")) <= concern.words
    else:
        differs = is_common_word(path) and bool(theirs) and not (theirs or set()) & {"", *topic.names}
    if differs:
        yield LineEvidence.OTHER_BLOCK


def symptom_evidence(concern: Concern, topic: Topic) -> Iterator[LineEvidence]:
    fixed = symptoms_fixed(topic.said)
    seen = {*concern.symptoms, *(["error"] if concern.errors else [])}
    if "replacement" in seen:
        seen.add("diff")
    if fixed & seen - {"error"}:
        yield LineEvidence.SAME_SYMPTOM
    elif (fixed and seen and not fixed & seen) or "crash" in fixed or "import" in fixed:
        yield LineEvidence.OTHER_SYMPTOM


def has_value(concern: Concern, values: Iterable[str], resource: str) -> bool:
    text = concern.text.lower()
    return any(
        re.search(rf"(?<![\w.]){re.escape(each.lower().lstrip('~v'))}(?!\w|\.\d)", text)
        or each.lower() in concern.title_names | concern.passing_names
        # Numbered values, such as versions, differ in nothing but the number.
        or (is_spelt_out(concern, each, resource) and all(it in text for it in re.findall(r"\d+", each)))
        for each in values
    )
