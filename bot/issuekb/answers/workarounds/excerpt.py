"""Picks the steps out of a post: whole sentences and whole code blocks, word for word."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from issuekb.answers.cues import OFFERS, STEPS, cues_in
from issuekb.answers.posts import plain
from issuekb.answers.workarounds.features import terms, tokens
from issuekb.answers.workarounds.model import Model
from issuekb.reading.blocks import Block, sentences
from issuekb.reading.secrets import mask_secrets

LONGEST_CHARACTERS = 1500
LONGEST_LINES = 35

_MOST_SENTENCES = 120  # beyond this, paragraphs stay whole; bounds the work
_STEP_SCORE = -0.7  # log-odds, about one in three; a sentence with a step's cue needs no more from the model
_NEAR_BLOCKS = 2  # a caveat further below the last step is about something else
_OPENING_CHARACTERS = 20  # a "however" within these opens its sentence

_FILLER = re.compile(
    r"""\W{0,9} (?:@[\w-]{1,39}\W{0,3}){0,5}                # After any mentions:
        (?: (?: hi | hey | hello | thanks? | thx | cheers   # "@ann thanks!"
              | regards | best | apologies | sorry | good\ luck
              | hope\ (?:this|that|it) | let\ (?:me|us)\ know   # "let me know how it goes"
              | same\ (?:issue|problem|here|error|thing) | me\ too
              | sent\ from | cc                             # "sent from my phone"
            )\b
          | (?:i|we)(?:'m|\ am|'re|\ are|\ have|'ve)?\ (?:also\ |just\ )?
                (?:had|having|hit|ran\ into|seeing|facing)\ th  # "we also ran into this"
          | \w{1,30}:$                                      # a bare label: "edit:"
          | 1?$                                             # no words at all: "+1"
        )
      | </?(?:details|summary) | !\[                        # markup: "<details>", "![screenshot]"
    """,
    re.VERBOSE,
)
# A heading such as "## Temporary workaround:".
_TITLE = re.compile(r"[# ]{0,7}(?:\w{1,20} )?work[- ]?arounds?:?")
# Opens the next step of several: "After that, ...".
_NEXT = re.compile(r"\W{0,3}(?:then|after(?:wards|\ that)|next|finally|second|third|lastly)\b")
_CONTINUES = re.compile(
    rf"""{_NEXT.pattern}                                    # "then run it again"
      | \W{{0,3}}
        (?: and | now | once | also | or | e\.g | for\ example | where  # "or use a mirror"
          | you(?:'ll|\ will)?\ (?:also\ |then\ )           # "you'll also need a token"
          | (?:this|that)\ (?:will|makes|forces|way|tells|lets)     # "this forces a refresh"
        )\b
    """,
    re.VERBOSE,
)
# "Take a full backup".
_PRECAUTION = re.compile(r"\b(?:keep|take|make|save) an? (?:\w+ )?(?:copy|backup|snapshot)\b")
_LEANS_BACK = re.compile(
    r"""# A sentence that needs the one before it: "so pin the version", "that avoids the lookup"
        \W{0,3} (?: so\  | then\  | and\  | but\  | doing\ (?:so|th) | (?:this|that|it|which|both)\ )
        # "you can remove it", unless a colon points ahead
      | .{0,40} \b(?:\w+ing|use|set|remove|delete|add|run|do|try|change|disable)
            \ (?:it|them|that|those|this)\b (?!\ ?:)
    """,
    re.VERBOSE,
)
_CONTRAST = re.compile(r"\b(?:however|but|though|although)\b")


@dataclass(frozen=True)
class Excerpt:
    text: str
    markdown: str
    has_caveat: bool

    @property
    def too_long(self) -> bool:
        return len(self.text) > LONGEST_CHARACTERS or self.text.count("\n") >= LONGEST_LINES


@dataclass(frozen=True)
class _Piece:
    """A sentence, or a whole list, code block or log."""

    block: Block
    block_index: int
    start: int
    end: int
    words: str
    cues: frozenset[str]
    score: float

    @property
    def is_text(self) -> bool:
        return self.block.kind in ("prose", "list")

    @property
    def is_noise(self) -> bool:
        if not self.is_text:
            return self.block.kind == "log"
        if _TITLE.fullmatch(self.words.strip()):
            return True
        useful = (
            self.cues & {*OFFERS, "you_can", "you_need", "names_workaround", "shows"} or "`" in self.words
        )
        return not useful and bool(_FILLER.match(self.words.strip()))

    @property
    def is_step(self) -> bool:
        remedy = not self.cues.isdisjoint(OFFERS)
        if "failed" in self.cues and not remedy:
            return False
        return remedy or (self.score > _STEP_SCORE and not self.cues.isdisjoint(STEPS))


def excerpt(own: Sequence[Block], model: Model) -> Excerpt:
    """The run from the first step to the last, so that none in between is lost, and the caveats."""
    pieces = _pieces(own, model)
    useful = [i for i, piece in enumerate(pieces) if not piece.is_noise]
    written = [i for i in useful if pieces[i].is_text]
    if not written:
        return _join(pieces, useful, has_caveat=False)
    anchor = max(written, key=lambda i: pieces[i].score + pieces[i].is_step + _is_concrete(pieces, i))
    steps = [anchor, *(i for i in written if pieces[i].is_step)]
    steps += [i for i in written if i > anchor and _is_next_step(pieces[i], pieces[max(steps)])]
    whole = _around(pieces, min(steps), max(steps))
    # A long post often holds several alternatives, and the best one alone may fit.
    return _around(pieces, anchor, anchor) if whole.too_long else whole


def _pieces(own: Sequence[Block], model: Model) -> list[_Piece]:
    found: list[_Piece] = []
    for index, block in enumerate(own):
        split = block.kind == "prose" and len(found) < _MOST_SENTENCES
        spans = sentences(block.text) if split else []
        for start, end in spans if 0 < len(spans) < _MOST_SENTENCES else [(0, len(block.text))]:
            words = plain(block.text[start:end]) if block.kind in ("prose", "list") else ""
            cues = cues_in(words) if words else frozenset[str]()
            found.append(
                _Piece(block, index, start, end, words, cues, model.words_score(terms(tokens(words), cues)))
            )
    return found


def _is_next_step(piece: _Piece, step: _Piece) -> bool:
    """Whatever the model makes of "Then add it back", half of the steps can do more harm than none."""
    in_sequence = piece.block_index == step.block_index and bool(_NEXT.match(piece.words))
    return in_sequence and "failed" not in piece.cues and not piece.cues.isdisjoint(STEPS)


def _is_concrete(pieces: Sequence[_Piece], at: int) -> bool:
    return "`" in pieces[at].words or _introduces_code(pieces, at)


def _introduces_code(pieces: Sequence[_Piece], at: int) -> bool:
    return at + 1 < len(pieces) and pieces[at + 1].block.kind in ("code", "list")


def _around(pieces: Sequence[_Piece], first: int, last: int) -> Excerpt:
    while last + 1 < len(pieces) and _carries_on(pieces, last + 1):
        last += 1
    has_code = any(piece.block.kind == "code" for piece in pieces[first : last + 1])
    if first and not pieces[first - 1].is_noise:
        before, opening = pieces[first - 1], pieces[first]
        leans = not has_code and bool(_LEANS_BACK.match(opening.words))
        mid_sentence = opening.block.text[opening.start].islower()
        follows_code = before.block.kind == "code" and (
            mid_sentence or not (has_code or "`" in opening.words)
        )
        if leans or follows_code or before.words.rstrip().endswith(":"):
            first -= 1
    while first and not pieces[first].is_text and not pieces[first - 1].is_noise:
        first -= 1
    caveats = [i for i in range(max(0, first - 1), len(pieces)) if _is_caveat(pieces, i, first, last)]
    # A precaution belongs with the steps, but does not make them any less of a remedy.
    precautions = [
        i
        for i in range(max(0, first - 1), len(pieces))
        if _is_near(pieces, i, last) and _PRECAUTION.search(pieces[i].words)
    ]
    chosen = {*range(first, last + 1), *caveats, *precautions}
    chosen |= {
        i + 1
        for i in (*caveats, *precautions)
        if pieces[i].words.rstrip().endswith(":") and _introduces_code(pieces, i)
    }
    kept = [i for i in sorted(chosen) if not pieces[i].is_noise and not _introduces_log(pieces, i)]
    return _join(pieces, kept or [first], has_caveat=any(i >= first for i in caveats))


def _is_near(pieces: Sequence[_Piece], at: int, last: int) -> bool:
    return pieces[at].block_index <= pieces[last].block_index + _NEAR_BLOCKS


def _is_caveat(pieces: Sequence[_Piece], at: int, first: int, last: int) -> bool:
    piece = pieces[at]
    if "caveat" not in piece.cues or "proposes" in piece.cues or not _is_near(pieces, at, last):
        return False
    # "However" that opens the steps turns from the problem to the remedy, and limits nothing.
    return at > first or not _CONTRAST.search(piece.words[: _OPENING_CHARACTERS if at == first else None])


def _introduces_log(pieces: Sequence[_Piece], at: int) -> bool:
    piece = pieces[at]
    before_log = at + 1 < len(pieces) and pieces[at + 1].block.kind == "log"
    return (
        before_log and piece.words.rstrip().endswith(":") and not piece.is_step and "caveat" not in piece.cues
    )


def _carries_on(pieces: Sequence[_Piece], at: int) -> bool:
    piece, previous = pieces[at], pieces[at - 1]
    if piece.is_noise:
        return False
    if piece.block.kind != "prose" or previous.words.rstrip().endswith(":") or _CONTINUES.match(piece.words):
        return True
    if piece.cues & {"failed", "proposes", "reproduces", "diagnostic"}:
        return False
    unfinished = previous.block.kind == "code" and piece.block.text[piece.start].islower()
    same_paragraph = piece.block_index == previous.block_index
    acts = not piece.cues.isdisjoint(STEPS) or "`" in piece.words
    return unfinished or (same_paragraph and acts) or _introduces_code(pieces, at)


def _join(pieces: Sequence[_Piece], kept: Sequence[int], *, has_caveat: bool) -> Excerpt:
    parts: list[Block] = []
    # Neighbours within one paragraph share a key, and are cut from it as one span.
    for _, run in groupby(enumerate(kept), lambda pair: (pair[1] - pair[0], pieces[pair[1]].block_index)):
        span = [pieces[i] for _, i in run]
        text = span[0].block.text[span[0].start : span[-1].end]
        text = text.strip() if span[0].block.kind == "prose" else text
        parts.append(replace(span[0].block, text=mask_secrets(text)))
    return Excerpt(
        "\n\n".join(part.text for part in parts), "\n\n".join(part.markdown for part in parts), has_caveat
    )
