"""Mends a mistyped word of a query, with the tracker's own words as the dictionary."""

import re
from dataclasses import replace
from string import ascii_lowercase

from issuekb.index.encoders import Encoder
from issuekb.reading.errors.signatures import signatures
from issuekb.search.query import Query, terms_of
from issuekb.store.search import SearchIndex

# Letters alone, so also a part of `--no-ignore` or `nimbus_vpn_gateway`, but nothing of a hash.
_WORD = re.compile(r"(?<![^\W_])[^\W\d_]{3,30}(?![^\W_])")
_IDENTIFIER = re.compile(r"(?<![\w-])(?:-+\w|(?=[\w-]*?(?:_|\d|\w(?:-|\.|::|/)\w|[a-z][A-Z])))[\w./:-]*\w")
_SHORTEST_PART = 5
"""A shorter part of an identifier is an abbreviation, whose neighbours mean other things: `gib`, `gb`."""
_MOST_MENDED = 3
"""A query with more strange words is about something else. Each also costs some hundred look-ups."""
_SELDOM = 2
_SELDOM_SHARE = 0.001
_TIMES_AS_COMMON = 20
"""Reporters mistype too. A word that so few issues hold is a slip, if a neighbour is this much commoner."""
_WRONG_LETTER = 0.1
"""A wrong or stray letter is less likely than a dropped or swapped one: "acount" is no "amount"."""


def mended(query: Query, index: SearchIndex, encoder: Encoder) -> Query:
    """The query itself if it holds no slip, or if some issue has all of its words as they are."""
    if not query.is_typed:
        return query
    words = list(dict.fromkeys(_WORD.findall(" ".join(query.terms))))
    # An ordinary word that the tracker lacks is left for its meaning to find: "paper" is no slip for "pager".
    counts = index.counts([each for each in words if not encoder.knows(each)])
    seldom = max(_SELDOM, _SELDOM_SHARE * index.size())
    strange = {word: count for word, count in counts.items() if count <= seldom}
    if not strange or len(strange) > _MOST_MENDED or index.has_all(query.terms):
        return query
    names = {
        word: name for name in map(str.lower, _IDENTIFIER.findall(query.text)) for word in _WORD.findall(name)
    }
    meant = {
        word: near
        for word, count in strange.items()
        if (near := _meant(word, count, names.get(word), index, encoder))
    }
    if not meant:
        return query
    text = _WORD.sub(lambda found: meant.get(found[0].lower(), found[0]), query.text)
    kept = [word for word in meant if strange[word]]
    error = next(iter(signatures(text) or signatures(f"Error: {text}")), None)
    return replace(query, text=text, terms=(*terms_of(text), *kept), error=error)


def _meant(word: str, count: int, identifier: str | None, index: SearchIndex, encoder: Encoder) -> str | None:
    """The likeliest word that is one slip away."""
    slips = _slips(word)
    counts = index.counts(sorted(slips))
    common = (each for each in counts if counts[each] > _TIMES_AS_COMMON * count)
    likely = sorted(common, key=lambda each: counts[each] * slips[each])
    if identifier:
        # It may be right and merely new, so it only gives way to a whole one that the tracker has.
        slipped = (each for each in reversed(likely) if len(each) != len(word) or slips[each] > _WRONG_LETTER)
        known = (
            each for each in slipped if " " not in each and index.spelling(identifier.replace(word, each))
        )
        return next(known, None) if len(word) >= _SHORTEST_PART else None
    # The index holds stems, so it also answers to non-words such as "faste".
    return next((each for each in reversed(likely) if encoder.knows(each) or index.is_spelt(each)), None)


def _slips(word: str) -> dict[str, float]:
    """Each thing that the word may be a slip for, and how easily that slip is made."""
    letters = {*ascii_lowercase, *word}
    found: dict[str, float] = {}
    for at in range(len(word) + 1):
        before, after = word[:at], word[at:]
        rest = after[1:]
        changed = [before + letter + rest for letter in letters]
        dropped = [before + letter + after for letter in letters]
        swapped = before + rest[:1] + after[:1] + rest[1:]
        run_together = [f"{before} {after}"] if len(before) > 2 and len(after) > 2 else []
        found = dict.fromkeys([*changed, before + rest], _WRONG_LETTER) | found
        found |= dict.fromkeys([*dropped, swapped, *run_together], 1.0)
    return {each: ease for each, ease in found.items() if each != word and len(each) > 2}
