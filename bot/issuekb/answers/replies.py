"""Works out which suggestion each "that worked" or "that did not work" is about."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from issuekb.answers.cues import CUES, OFFERS, STEPS, says
from issuekb.answers.posts import Post

SUGGESTION = 0.12
"""The least first-stage probability at which a post is something that a reply can be about."""

_REACH = 30  # posts; bounds the work on very long threads
_UNADDRESSED_REACH = 3
_LONGEST_UNADDRESSED = 6  # sentences; a longer post tells a story of its own
_UNREAL = re.compile(
    r"\b(?:if|whether|hope|hopefully|should|would|could|might|may|will|once|until|unless|before|used to)\b"
    r"|n't\b|\bnot\b"
)
_CONDITIONAL = re.compile(r"\b(?:if|whether|unless|in case|without)\b|\b(?:would|may|might|should) ?$")
_STILL = re.compile(r"\bstill\b|\bpersists\b|^triage")
_ATTEMPT = re.compile(r"\b(?:tried|did|even|after\w*|with|that|work-?around|but|though|anyway|either)\b")
_APPROVES = re.compile(
    r"\bthanks?\b[^.\n]{0,60}\b(?:solution|work-?around)|\b"
    r"(?:good|right|correct|recommended|valid|nice|great|best) (?:work-?around|solution|approach|way)"
    r"|\b(?:work-?around|steps) (?:above|\w+ (?:posted|described|suggested))"
)
_WARNS = re.compile(
    r"\b(?:do not|don't|never) (?:do|run|follow|try) (?:this|that|these|the above)"
    r"|\b(?:this|that) is (?:dangerous|unsafe)"
)
_TERM = re.compile(r"`([^`\n]{3,80})`|(--[a-z][\w-]+|\b[a-z0-9]+_\w+|\b\w{3,}(?=\())")


@dataclass
class Reception:
    """How the rest of the thread took a post."""

    confirmed_by: set[str] = field(default_factory=set)
    failed_for: set[str] = field(default_factory=set)
    thanked: int = 0
    endorsed: bool = False
    withdrawn: bool = False
    """Its own writer said that it does not work, or a maintainer warned against it."""

    @property
    def refuted(self) -> bool:
        return self.withdrawn or len(self.failed_for) > len(self.confirmed_by)


def reports_success(post: Post) -> bool:
    return any(_succeeded(sentence) for sentence in post.sentences)


def reports_failure(post: Post) -> bool:
    return any(_failed(sentence) for sentence in post.sentences)


def only_reports_failure(post: Post) -> bool:
    """The writer tells of something that did not work, and of nothing else to do."""
    if not reports_failure(post) or any(block.kind == "code" for block in post.blocks):
        return False
    # What stands before "did not work" in a sentence is the failed attempt, however it is worded.
    rest = [CUES["failed"].split(each)[-1] if _failed(each) else each for each in post.sentences]
    if any(_succeeded(each) or says(each, *OFFERS, "you_can", "you_need", "try", "outcome") for each in rest):
        return False
    last = max(at for at, sentence in enumerate(post.sentences) if _failed(sentence))
    return not any(says(each, *STEPS) for each in rest[last:]) and not says("\n".join(rest), "imperative")


def receptions(posts: Sequence[Post], priors: Sequence[float]) -> list[Reception]:
    """One for each post, given how much each looks like a suggestion by its own words."""
    taken = [
        Reception(withdrawn=prior >= SUGGESTION and only_reports_failure(post))
        for post, prior in zip(posts, priors, strict=True)
    ]
    for at, reply in enumerate(posts):
        earlier = [i for i in range(max(0, at - _REACH), at) if priors[i] >= SUGGESTION]
        if earlier:
            addressed = _addressed(reply, posts, earlier)
            for target in addressed or _implied(at, posts, priors, earlier):
                if addressed or (priors[at] < 0.5 and not _only_still_broken(reply)):
                    _record(reply, posts[target], taken[target], offers_own=priors[at] >= 0.5)
    return taken


def _record(reply: Post, target: Post, taken: Reception, *, offers_own: bool) -> None:
    who = reply.author.login
    worked, failed = reports_success(reply), reports_failure(reply)
    if who == target.author.login:
        taken.withdrawn |= failed and not worked and not offers_own and not taken.confirmed_by
        return
    if reply.by_maintainer and _WARNS.search(reply.prose):
        taken.withdrawn = True
    elif worked and not failed:
        taken.confirmed_by.add(who)
        taken.failed_for.discard(who)
        taken.endorsed |= reply.by_maintainer
    elif not worked and (failed or _answers_with_error(reply, target)):
        if who not in taken.confirmed_by:
            taken.failed_for.add(who)
    elif not failed:
        taken.thanked += says(reply.prose, "thanks")
        taken.endorsed |= reply.by_maintainer and bool(_APPROVES.search(reply.prose))


def _only_still_broken(reply: Post) -> bool:
    """A passer-by's "still an issue" is about the issue, and not about what was last suggested."""
    failures = [sentence for sentence in reply.sentences if _failed(sentence)]
    about_issue = all(_STILL.search(each) and not _ATTEMPT.search(each) for each in failures)
    return bool(failures) and about_issue and not reply.by_reporter


def _answers_with_error(reply: Post, target: Post) -> bool:
    """The reporter did as told, and shows what went wrong."""
    shows_error = any(block.kind == "log" for block in reply.blocks) and says(reply.prose, "errors")
    return reply.by_reporter and shows_error and target.author.login.lower() in reply.mentions


def _addressed(reply: Post, posts: Sequence[Post], earlier: list[int]) -> list[int]:
    """The suggestions that a reply quotes, whose writers it names, or whose code it repeats."""
    lines = [line for line in reply.quoted[:20] if len(line) > 12]
    if quoted := [i for i in earlier if any(line in posts[i].fingerprint for line in lines)]:
        return quoted[:1]
    latest = {posts[i].author.login.lower(): i for i in earlier}
    if named := [i for login, i in latest.items() if login in reply.mentions]:
        return named
    verdicts = " ".join(each for each in reply.sentences if _succeeded(each) or _failed(each))
    terms = {code or name for code, name in _TERM.findall(verdicts)[:20]}
    shared = {i: _shared(terms, posts[i]) for i in earlier if terms and posts[i].author != reply.author}
    best = max(reversed(shared), key=shared.__getitem__, default=None)
    return [best] if best is not None and shared[best] else []


def _shared(terms: set[str], post: Post) -> int:
    text = " ".join(block.text for block in post.blocks if block.kind != "log").lower()
    return sum(term in text for term in terms)


def _implied(at: int, posts: Sequence[Post], priors: Sequence[float], earlier: list[int]) -> list[int]:
    """A reply that names nothing is about what was just suggested, unless it speaks to someone else."""
    reply = posts[at]
    near = [i for i in earlier if at - i <= _UNADDRESSED_REACH]
    others = {post.author.login.lower() for post in posts[max(0, at - _REACH) : at]}
    if not near or reply.quoted or reply.mentions & others or says(reply.prose, "released"):
        return []
    if len(reply.sentences) > _LONGEST_UNADDRESSED and not reply.by_reporter:
        return []
    if any(says(post.prose, "released") for post in posts[near[-1] + 1 : at]):
        return []
    return [max(near, key=lambda i: priors[i] * 0.5 ** (at - i))]


def _succeeded(sentence: str) -> bool:
    found = CUES["succeeded"].search(sentence)
    if not found or sentence.rstrip().endswith("?"):
        return False
    return not _UNREAL.search(sentence[: found.end()].rpartition(", ")[2])


def _failed(sentence: str) -> bool:
    found = CUES["failed"].search(sentence)
    if not found or sentence.rstrip().endswith("?"):
        return False
    return not _CONDITIONAL.search(sentence[: found.start()])
