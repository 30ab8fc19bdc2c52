"""What a thread itself says about its fix: a release, a pull request, or that it is still broken."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from issuekb.answers.posts import Post
from issuekb.answers.records import FixEvidence
from issuekb.answers.replies import reports_failure
from issuekb.reading.blocks import sentences
from issuekb.reading.references import references
from issuekb.reading.versions import Version
from issuekb.threads import Thread

_VERSION = r"v?(?P<version>\d{1,4}(?:\.\d{1,6}){1,3}(?:-(?:alpha|beta|rc)[.\d]{0,6}\d)?)(?![\w]|\.[\dx])"
_ANY_VERSION = re.compile(rf"(?<![\w.]){_VERSION}")
_FIXED = r"\b(?:fixed|resolved|addressed|solved|closed|implemented)"
_SHIPPED = (
    rf"(?:{_FIXED}|\b(?:released|shipped|ships|landed|went out|is out|out now|now (?:available|supported))"
    r"|\bfix (?:is|will be)(?: \w+)?|\b(?:is|be) (?:available|included))"
)
_BY_PULL = re.compile(
    rf"(?:{_FIXED}(?: now)? (?:by|in|via|with|through)|\bfix (?:is|was) (?:merged )?in)(?: pr)? (\S+)"
)
_DOUBT = re.compile(
    r"\b(?:not|never|if|whether|unless|might|may|maybe|perhaps|possibly|thought|supposed|partial\w*|partly"
    r"|upstream|similar|related|another|other|different|separate|hop(?:e|ing)|plan\w*|aim\w*|regress\w*"
    r"|bug that|which)\b|n't\b"
)
_FUTURE = re.compile(r"\bwill\b|'ll\b|\bgoing to\b|\bnext\b|\bupcoming\b|\bonce\b|\bsoon\b|\bshortly\b")
_NOT_OUT = re.compile(r"(?:\bnot|n't)\b[^.]{0,30}\b(?:yet|out|released)\b|\bunreleased\b|\bto be released\b")
_ELSEWHERE = re.compile(r"github\.com/([\w.-]{1,100}/[\w.-]{1,100})/|\b([\w.-]{1,100}/[\w.-]{1,100})#\d")
_LINK = re.compile(r"\[([^\[\]\n]{0,200})\]\(([^()\s]{0,500})\)")
_RELEASE_PAGE = re.compile(r"https?://[^\s/]{1,100}/[^\s/]{1,100}/[^\s/]{1,100}/releases/tag/")


@dataclass(frozen=True)
class Claim:
    version: Version
    evidence: FixEvidence
    url: str
    at: str
    promised: bool = False
    """Said of a release that was still to come."""


def release_claims(thread: Thread, posts: Sequence[Post]) -> list[Claim]:
    """What release bots and maintainers said, latest first."""
    said: list[tuple[FixEvidence, int | None, str, str]] = [
        ("release-bot", each.id, each.created_at, each.body[:2000])
        for each in thread.comments
        if each.is_evidence and each.author.is_bot
    ]
    said += [
        ("maintainer", each.comment_id, each.created_at, _text(each)) for each in posts if each.by_maintainer
    ]
    claims = [
        Claim(version, evidence, thread.comment_url(comment_id), at, promised)
        for evidence, comment_id, at, text in said
        for version, promised in _releases(text, thread.repository)
    ]
    return sorted(claims, key=lambda claim: claim.at)[::-1]


def fixing_pulls(thread: Thread, posts: Sequence[Post]) -> Iterator[int]:
    """The numbers in a maintainer's "fixed by #12"."""
    for post in posts:
        for sentence in _sentences(_LINK.sub(r"\2", _text(post))) if post.by_maintainer else ():
            found = _BY_PULL.search(sentence)
            if found and _asserted(sentence, found):
                for ref in references(found[1], thread.repository):
                    if ref.repository.lower() == thread.repository.lower():
                        yield ref.number


def disputed(version: Version, posts: Sequence[Post], since: str) -> bool:
    """Whether someone later met the problem on that release or a newer one."""
    for post in posts:
        if post.created_at > since and reports_failure(post):
            named = (Version.parse(found["version"]) for found in _ANY_VERSION.finditer(post.prose))
            if any(each and each >= version and each.major == version.major for each in named):
                return True
    return False


def _text(post: Post) -> str:
    return "\n".join(block.text for block in post.blocks if block.kind in ("prose", "list"))


def _sentences(text: str) -> list[str]:
    if not any(map(str.isdigit, text)):
        return []
    return [text[start:end].lower().replace("’", "'") for start, end in sentences(text)]


def _asserted(sentence: str, found: re.Match[str]) -> bool:
    asks = sentence[found.end() : found.end() + 40].split(",")[0].rstrip().endswith("?") or found[0].endswith(
        "?"
    )
    return not asks and not _DOUBT.search(sentence[max(0, found.start() - 200) : found.start()])


def _releases(text: str, repository: str) -> Iterator[tuple[Version, bool]]:
    name = repository.lower().rpartition("/")[2]
    product = re.escape(name.removeprefix("terraform-provider-"))
    # Only words for this product may stand by the number: "fixed in Terraform 1.5" is about another.
    ours = rf"(?:(?:the|version|release|provider|latest|next|{product})[ ,(=]{{1,3}}){{0,4}}"
    pattern = (
        rf"{_SHIPPED}(?: now| (?:by|in|via) #\d+,?(?: and)?)? "
        rf"(?:in|with|as of|as part of|since|as) \(?{ours}{_VERSION}"
        rf"(?! of (?!(?:the |this )?(?:terraform )?(?:[\w-]+ )?(?:provider|{product})))"
    )
    for linked in _sentences(text):
        # A sentence that points at another project gives that project's version.
        # Only the name is compared, since a repository keeps it when it moves to another owner.
        named = {"".join(each).partition("/")[2] for each in _ELSEWHERE.findall(linked)}
        if named - {name}:
            continue
        sentence = re.sub(r"[`*]", "", _RELEASE_PAGE.sub("", _LINK.sub(r"\1", linked)))
        found = re.search(pattern, sentence)
        if found and _asserted(sentence, found) and (version := Version.parse(found["version"])):
            yield version, bool(_FUTURE.search(sentence[: found.end()]) or _NOT_OUT.search(sentence))
