"""The part of a post to quote: all of it when it is short, less greetings and logs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from issuekb.answers.cues import cues_in
from issuekb.answers.model import shipped_models
from issuekb.answers.posts import CUT, plain
from issuekb.answers.workarounds.features import terms, tokens
from issuekb.reading.blocks import Block, sentences

LONGEST_CHARACTERS = 2000
LONGEST_LINES = 45

_LONGEST_COURTESY = 120
_MOST_SENTENCES = 60
_ADDRESSEES = re.compile(
    r"^(?:(?:hi|hey|hello)\b[ ,]*)?(?:@[\w-]{1,39}[ ,:]+(?=\S)){1,5}(?=(?-i:[A-Z`]))", re.I
)
_COURTESY = re.compile(
    r"""(?:@[\w-]{1,39}\W{0,3}){0,5} (?:
        (?:hi|hey|hello) (?:\ (?:all|there|folks|everyone|@?[\w-]+))?                # Hi all!
      | (?:many\ )? (?:thanks?|thx|cheers) (?:\ you)? (?:\ (?:so\ much|again|all|@[\w-]+))?
            (?:\ for\ [\w\ ']{1,60})?                                               # Thanks for the report.
      | (?:good|great)\ (?:question|catch|find|point)
      | (?:sorry|apologies) (?:\ (?:for|about)\ [\w\ ']{1,50})?
      | hope\ (?:this|that|it)\ helps [\w\ ]{0,30} | good\ luck | (?:best\ )?regards
      | (?:please\ )? let\ (?:me|us)\ know\ [\w\ ,']{1,80}
      | :?wave: | 👋
      | same\ (?:issue\ |problem\ )?here | sent\ from\ my\ [\w\ ]{1,30}
    ) \W{0,6}""",
    re.VERBOSE | re.IGNORECASE,
)
_FURNITURE = re.compile(
    r"(?:</?details>|<summary>[^<]{0,200}</summary>|\s)+|[#* ]{0,7}work[- ]?arounds?[:*]{0,3}", re.I
)
_GOES_ON = re.compile(
    r"""\W{0,3} (?:then|after(?:wards|\ that)|next|finally|second|third|lastly    # a further step
      | however|but|warning|beware|careful|important                              # a limit on the last
    )\b""",
    re.VERBOSE | re.IGNORECASE,
)
_CAVEAT = re.compile(
    r"""\b(?:caveat|downside|drawback|the\ catch|only\ works|partial(?:ly)?)\b
      | \bnot\ (?:a\ )?(?:ideal|perfect|permanent|full|complete)\b
      | \n\nhowever\b    # a paragraph that takes something back""",
    re.VERBOSE | re.IGNORECASE,
)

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

    @property
    def without_cut_marks(self) -> str:
        return "\n\n".join(part.markdown for part in self.parts if part is not CUT)

    @property
    def has_caveat(self) -> bool:
        return bool(_CAVEAT.search(self.text))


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
    if not _fits(paragraphs[first : last + 1]) or any(map(_GOES_ON.match, edges)):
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
        elif not _FURNITURE.fullmatch(block.text) and (text := _without_courtesies(block.text)):
            kept.append(replace(block, text=text if kept else _ADDRESSEES.sub("", text)))
    return kept


def _without_courtesies(prose: str) -> str:
    """Those at either end of a paragraph."""
    spans = sentences(prose)
    if len(spans) > _MOST_SENTENCES:
        return prose.strip()
    said = [
        (start, end)
        for start, end in spans
        if end - start > _LONGEST_COURTESY or not _COURTESY.fullmatch(prose[start:end].strip())
    ]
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
    words = plain(" ".join(block.text for block in paragraph if block.kind in ("prose", "list")))
    found, models = terms(tokens(words), cues_in(words)), shipped_models()
    return max(models.answers.words_score(found), models.workarounds.words_score(found))
