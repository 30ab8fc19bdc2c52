"""A thread as people wrote it: their own words, apart from what they quote."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from issuekb.config import Curation
from issuekb.reading.accounts import is_bot
from issuekb.reading.blocks import CUT, Block, blocks
from issuekb.reading.cues import cues_in
from issuekb.reading.own_workaround import own_workaround
from issuekb.reading.sentences.reader import read_blocks
from issuekb.reading.sentences.records import Says, Sentence
from issuekb.reading.withdrawn import without_struck
from issuekb.threads import Author, Comment, Thread

_MENTION = re.compile(r"(?<![\w/`])@([a-z0-9][\w-]{0,38})")
_WORD = re.compile(r"\w+")
_SHORTEST_PASTED_QUOTE = 8  # words; people do write the same short sentence by chance
_INTRODUCES = re.compile(r"(?<!wrote):\Z")  # but not a mail's "On Monday, Ann wrote:"
_CITATION_OPENING = 30  # characters; enough to find where a quotation comes from


@dataclass(frozen=True)
class Post:
    comment: Comment | None
    """None for the report itself."""
    repository: str
    author: Author
    created_at: str
    by_maintainer: bool
    by_reporter: bool
    blocks: tuple[Block, ...]
    """The writer's own."""
    quoted: tuple[str, ...] = ()
    """The fingerprint of each quoted line."""
    with_citations: tuple[Block, ...] = ()
    """The blocks, and what they cite from outside the thread, as after "the manual says:"."""

    @property
    def comment_id(self) -> int | None:
        return self.comment.id if self.comment else None

    @property
    def by_onlooker(self) -> bool:
        return not (self.by_maintainer or self.by_reporter)

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:
        return read_blocks(self.blocks, self.repository)

    @cached_property
    def cues(self) -> frozenset[str]:
        return frozenset[str]().union(*(cues_in(each.plain) for each in self.sentences))

    @cached_property
    def text(self) -> str:
        return "\n\n".join(block.text for block in self.blocks)

    @cached_property
    def mentions(self) -> frozenset[str]:
        return frozenset(login for each in self.sentences for login in _MENTION.findall(each.plain))

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint(self.text)

    @cached_property
    def asserted(self) -> frozenset[Says]:
        return frozenset(claim.says for each in self.sentences for claim in each.asserted(*Says))

    def asserts(self, *what: Says) -> bool:
        return not self.asserted.isdisjoint(what)

    def has_cue(self, *names: str) -> bool:
        return not self.cues.isdisjoint(names)

    def has_block(self, kind: str) -> bool:
        return any(each.kind == kind for each in self.blocks)


def fingerprint(text: str) -> str:
    return " ".join(_WORD.findall(text.lower()))


def _opening_post(thread: Thread, own: Iterable[Block], curation: Curation) -> Post:
    by_maintainer = curation.is_maintainer(thread.author)
    return Post(None, thread.repository, thread.author, thread.created_at, by_maintainer, True, tuple(own))


def body_post(thread: Thread, curation: Curation) -> Post | None:
    """The workaround in the report itself."""
    section = [] if is_bot(thread.author) else own_workaround(thread.body)
    return _opening_post(thread, section, curation) if section else None


def whole_report(thread: Thread, curation: Curation) -> Post:
    """A maintainer's own issue may be an announcement, all of which is the answer."""
    return _opening_post(
        thread, (it for it in blocks(without_struck(thread.body)) if it.kind != "quote"), curation
    )


def comment_posts(thread: Thread, curation: Curation) -> list[Post]:
    """The comments that count: none from bots, and none that were hidden."""
    posts: list[Post] = []
    seen: set[str] = set()
    for comment in thread.comments:
        if comment.is_evidence and not is_bot(comment.author):
            posts.append(_post(comment, thread, curation, seen))
    return posts


def _post(comment: Comment, thread: Thread, curation: Curation, seen: set[str]) -> Post:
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
        comment,
        thread.repository,
        comment.author,
        comment.created_at,
        by_maintainer=curation.is_maintainer(comment.author),
        by_reporter=comment.author.login == thread.author.login != Author().login,
        blocks=tuple(own),
        quoted=tuple(quoted),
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
