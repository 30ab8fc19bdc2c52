"""The part of a post to quote: all of it when it is short, less greetings and logs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from issuekb.comments.features import sentence_terms
from issuekb.comments.model import shipped_model
from issuekb.reading.blocks import CUT, Block, sentences
from issuekb.reading.sentences.asides import goes_on, is_aside, is_furniture, without_addressees
from issuekb.reading.sentences.reader import MOST_SENTENCES, read_blocks

LONGEST_CHARACTERS = 2000
LONGEST_LINES = 45


Paragraph = list[Block]
"""Prose, with the code and the lists that it introduces."""


@dataclass(frozen=True)
class Quote:
    parts: tuple[Block, ...]
    stands_alone: bool = True
    """False for a long post that no cut leaves useful. It is then whole, and only to be linked."""

    @property
    def text(self) -> str:
        return "\n\n".join(part.text for part in self.parts)

    @property
    def markdown(self) -> str:
        return "\n\n".join(part.markdown for part in self.parts)


def quote_of(own: Sequence[Block]) -> Quote:
    paragraphs = _paragraphs(_tidied(own))
    whole = tuple(block for paragraph in paragraphs for block in paragraph)
    if _fits(paragraphs):
        return Quote(whole)
    # One unbroken run, so that no step in the middle is lost.
    first = last = max(range(len(paragraphs)), key=lambda at: _worth(paragraphs[at]))
    while first and _fits(paragraphs[first - 1 : last + 1]):
        first -= 1
    while last + 1 < len(paragraphs) and _fits(paragraphs[first : last + 2]):
        last += 1
    edges = [paragraphs[at][0].text for at in (first, last + 1) if 0 < at < len(paragraphs)]
    if not _fits(paragraphs[first : last + 1]) or any(map(goes_on, edges)):
        return Quote(whole, stands_alone=False)
    kept = [block for paragraph in paragraphs[first : last + 1] for block in paragraph]
    return Quote((*[CUT][: first > 0], *kept, *[CUT][: last + 1 < len(paragraphs)]))


def _tidied(own: Sequence[Block]) -> list[Block]:
    kept: list[Block] = []
    for block in own:
        if block is CUT:
            kept.append(block)
        elif block.kind == "log":
            if kept and kept[-1].text.endswith(":"):
                kept.append(CUT)
        elif block.kind != "prose":
            kept.append(block)
        elif not is_furniture(block.text) and (text := _without_asides(block.text)):
            kept.append(replace(block, text=text if kept else without_addressees(text)))
    return kept


def _without_asides(prose: str) -> str:
    """Those at either end of a paragraph."""
    spans = sentences(prose)
    if len(spans) > MOST_SENTENCES:
        return prose.strip()
    said = [(start, end) for start, end in spans if not is_aside(prose[start:end].strip())]
    return prose[said[0][0] : said[-1][1]].strip() if said else ""


def _paragraphs(own: Sequence[Block]) -> list[Paragraph]:
    found: list[Paragraph] = []
    for block in own:
        belongs = found and (block.kind != "prose" or block is CUT or found[-1][-1].text.endswith(":"))
        if belongs:
            found[-1].append(block)
        else:
            found.append([block])
    return found


def _fits(paragraphs: Sequence[Paragraph]) -> bool:
    texts = [block.text for paragraph in paragraphs for block in paragraph]
    return (
        sum(map(len, texts)) <= LONGEST_CHARACTERS
        and sum(each.count("\n") + 1 for each in texts) <= LONGEST_LINES
    )


def _worth(paragraph: Paragraph) -> float:
    found = set[str]().union(*map(sentence_terms, read_blocks(paragraph, "")))
    return shipped_model().by_words(found).suggestion
