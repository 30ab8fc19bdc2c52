"""A thread as people wrote it: their own words, apart from what they quote."""

import re
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from issuekb.config import Curation
from issuekb.reading.blocks import Block, blocks, sentences
from issuekb.reading.withdrawn import without_struck
from issuekb.threads import Author, Comment, Reactions, Thread

_BOT_LOGIN = re.compile(r"(?:\[bot\]|[-_]bot|[-_]robot)$", re.I)
_MENTION = re.compile(r"(?<![\w/`])@([a-z0-9][\w-]{0,38})")
_FENCED = re.compile(r"```.*?(?:```|\Z)", re.S)
_URL = re.compile(r"https?://[^\s)]+")
_WORD = re.compile(r"\w+")
_SHORTEST_PASTED_QUOTE = 8  # words; people do write the same short sentence by chance
_INTRODUCES = re.compile(r"(?<!wrote):\Z")  # but not a mail's "On Monday, Ann wrote:"
_CITATION_OPENING = 30  # characters; enough to find where a quotation comes from

CUT = Block("prose", "[…]")


@dataclass(frozen=True)
class Post:
    comment_id: int | None
    author: Author
    created_at: str
    by_maintainer: bool
    by_reporter: bool
    blocks: tuple[Block, ...]
    """The writer's own."""
    quoted: tuple[str, ...] = ()
    """The fingerprint of each quoted line."""
    reactions: Reactions = ()
    by_team: bool = False
    """Its writer seems to answer for the project, whatever GitHub says."""
    pinned: bool = False
    edited_at: str | None = None
    with_citations: tuple[Block, ...] = ()
    """The blocks, and what they cite from outside the thread, as after "the manual says:"."""

    @property
    def for_project(self) -> bool:
        """Enough for ranking and credit. Only `by_maintainer` can vouch for a step."""
        return self.by_maintainer or self.by_team

    @cached_property
    def prose(self) -> str:
        return plain("\n".join(block.text for block in self.blocks if block.kind in ("prose", "list")))

    @cached_property
    def sentences(self) -> list[str]:
        lines = re.split(r"\n|; ", self.prose)
        return [line[start:end] for line in lines for start, end in sentences(line)]

    @cached_property
    def mentions(self) -> frozenset[str]:
        return frozenset(_MENTION.findall(self.prose))

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint(" ".join(block.text for block in self.blocks))

    def reacted(self, *names: str) -> int:
        return sum(count for name, count in self.reactions if name in names)


def plain(prose: str) -> str:
    """Prose as the cues read it: lower case, without addresses or code blocks."""
    text = _FENCED.sub(" ", prose)
    return _URL.sub("URL", text.lower()).replace("’", "'").replace("*", "")


def fingerprint(text: str) -> str:
    return " ".join(_WORD.findall(text.lower()))


def is_bot(author: Author) -> bool:
    return author.is_bot or bool(_BOT_LOGIN.search(author.login))


def opening_post(thread: Thread, own: Iterable[Block], curation: Curation) -> Post:
    by_maintainer = curation.is_maintainer(thread.author)
    return Post(None, thread.author, thread.created_at, by_maintainer, True, tuple(own))


def comment_posts(thread: Thread, curation: Curation, team: Container[str] = ()) -> list[Post]:
    """The comments that count: none from bots, and none that were hidden."""
    posts: list[Post] = []
    seen: set[str] = set()
    for comment in thread.comments:
        if comment.is_evidence and not is_bot(comment.author):
            posts.append(_post(comment, thread, curation, team, seen))
    return posts


def _post(comment: Comment, thread: Thread, curation: Curation, team: Container[str], seen: set[str]) -> Post:
    parts = [(block, fingerprint(block.text)) for block in blocks(without_struck(comment.body))]
    # Mail clients and copy-and-paste quote without a mark. A repeated sentence gives that away.
    pasted = any(
        block.kind == "prose" and mark in seen and mark.count(" ") + 1 >= _SHORTEST_PASTED_QUOTE
        for block, mark in parts
    )
    own: list[Block] = []
    quoted: list[str] = []
    for block, mark in parts:
        if block.kind == "quote" or (pasted and mark in seen):
            quoted += filter(None, map(fingerprint, block.text.split("\n")))
        else:
            own.append(block)
    for block, mark in parts:
        if block.kind != "quote":
            seen.add(mark)
            # An emoji is a word in one copy (`:smile:`) and a picture in the other.
            seen.add(fingerprint(re.sub(r":\w{1,40}:", "", block.text)))
    seen.discard("")
    return Post(
        comment.id,
        comment.author,
        comment.created_at,
        curation.is_maintainer(comment.author),
        comment.author.login == thread.author.login,
        tuple(own),
        tuple(quoted),
        comment.reactions,
        by_team=comment.author.login in team,
        pinned=comment.pinned,
        edited_at=comment.updated_at if (comment.updated_at or "") > comment.created_at else None,
        with_citations=_with_citations([block for block, _ in parts], own, comment, thread),
    )


def _with_citations(
    written: Sequence[Block], own: Sequence[Block], comment: Comment, thread: Thread
) -> tuple[Block, ...]:
    kept: list[Block] = []
    is_own = set(own)
    for at, block in enumerate(written):
        before = written[at - 1]
        if block in is_own:
            kept.append(block)
        elif block.kind == "quote" and at and before in is_own and _INTRODUCES.search(before.text):
            # Another commenter's words must not gain this writer's authority.
            others = (thread.body, *(each.body for each in thread.comments if each.id != comment.id))
            opening = block.text.lstrip("> ").partition("\n")[0].strip()[:_CITATION_OPENING]
            kept.append(CUT if any(opening in each for each in others) else block)
    return tuple(kept)
