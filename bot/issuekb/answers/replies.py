"""Works out which suggestion each "that worked" or "that did not work" is about."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from issuekb.answers.cues import CUES, OFFERS, STEPS, cues_in, says
from issuekb.answers.posts import Post

SUGGESTION = 0.12
"""The least first-stage probability at which a post is something that a reply can be about."""

_LONGEST_ECHO = 3  # sentences
_REACH = 30  # posts; bounds the work on very long threads
_UNADDRESSED_REACH = 3
_LONGEST_UNADDRESSED = 6  # sentences; a longer post tells a story of its own
_UNREAL = re.compile(
    r"\b(?:if|whether|hope|hopefully|should|would|could|might|may|will|once|until|unless|before|used to)\b"
    r"|n't\b|\bnot\b"
)
_CONDITIONAL = re.compile(r"\b(?:if|whether|unless|in case|without)\b|\b(?:would|may|might|should) ?$")
_RETRACTS = re.compile(r"\W{0,3}(?:edit|update)\W{1,4}(?:\w+,? ){0,2}(?:this|that|it|spoke)\b")
_POINTS_BACK = re.compile(
    r"(?:@[\w-]+\W+|(?:thanks|but|sadly|unfortunately|sorry)\W+){0,3}"
    r"(?:no luck|nope|(?:i |we )?tried (?:that|this|it)\b|(?:that|this|it"
    r"|(?:the|your) (?:above|suggestion|workaround)) (?:did|does|made|had|has)(?:n't| not| no))"
)
_STILL = re.compile(r"\bstill\b|\bpersists\b")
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
_WORKED_FOR = re.compile(r"\b(?:work(?:s|ed)|helped) (?:for (?!an? |about |only |\d)|fine\b|well\b)")
_SHORT_LIVED = re.compile(
    r"\b(?:work|help|fix|(?:re)?solv)\w*(?: \w+){0,3}? (?:at first|initially|briefly|once(?=\W*$|,)|until\b"
    r"|for (?:(?:about|only|just|an?|one|two|few|couple|of|little|short|\d+) ){1,4}"
    r"(?:while|bit|moment|minute|hour|day|week|run)s?\b(?! now| so far))"
    r"|\b(?:at first|initially),? (?:\w+ ){1,3}(?:worked|helped)"
)
_RESERVATION = re.compile(r"\b(?:but|only|except|however)\b|\?")
_RESULT = re.compile(r"\b(?:work(?:s|ed|ing)|fixe[sd]|(?:re)?solve[sd]|help(?:s|ed)|did|does)\b")
_WORD = re.compile(r"(?<![@\w-])[a-z]\w{3,}")
_GENERAL = re.compile(
    "that|this|using|with|from|your|also|indeed|thanks?|confirm\\w*|workaround|suggestion|solution|above"
    "|approach|just|great|perfect|awesome|again|both|much|very"
)
_TERM = re.compile(r"`([^`\n]{3,80})`|(--[a-z][\w-]+|\b[a-z0-9]+_\w+|\b\w{3,}(?=\())")


@dataclass
class Reception:
    """How the rest of the thread took a post."""

    confirmed_by: dict[str, str] = field(default_factory=dict)
    """Each login, and when they last said that it worked."""
    failed_for: set[str] = field(default_factory=set)
    thanked: int = 0
    endorsed_at: str | None = None
    echo_of: Post | None = None
    """The suggestion that this post only confirms."""
    withdrawn: bool = False
    """Its own writer said that it does not work, or a maintainer warned against it."""

    @property
    def endorsed(self) -> bool:
        return self.endorsed_at is not None

    def since(self, moment: str) -> "Reception":
        """Without the backing that was given before the moment."""
        return replace(
            self,
            confirmed_by={who: at for who, at in self.confirmed_by.items() if at >= moment},
            endorsed_at=self.endorsed_at if self.endorsed_at and self.endorsed_at >= moment else None,
        )

    @property
    def refuted(self) -> bool:
        return self.withdrawn or len(self.failed_for) > len(self.confirmed_by)


def reports_success(post: Post) -> bool:
    return any(_succeeded(sentence) for sentence in post.sentences)


def reports_failure(post: Post) -> bool:
    return any(_failed(sentence) for sentence in post.sentences)


def only_reports_failure(post: Post) -> bool:
    """The writer tells of something that did not work, and of nothing else to do."""
    if not reports_failure(post):
        return False
    if _failed(post.sentences[-1]) and _RETRACTS.match(post.sentences[-1]):
        return True
    if any(block.kind == "code" for block in post.blocks) and "tried" not in post.prose:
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
        earlier = [
            i for i in range(max(0, at - _REACH), at) if priors[i] >= SUGGESTION and not taken[i].echo_of
        ]
        if earlier:
            addressed = _addressed(reply, posts, earlier)
            for target in addressed or _implied(at, posts, priors, earlier):
                echo = _echoes(reply, posts[target])
                if echo and reply.author != posts[target].author:
                    taken[at].echo_of = posts[target]
                offers_own = not echo and (priors[at] >= 0.5 or _credits_something_else(reply, posts[target]))
                if addressed or _rejects(reply) or not (offers_own or _only_still_broken(reply)):
                    _record(reply, posts[target], taken[target], offers_own=offers_own)
    return taken


def _credited(reply: Post) -> set[str]:
    """The stems of what the reply says worked: "using hours" in "Using hours works"."""
    subjects = (_RESULT.split(each)[0] for each in reply.sentences if _confirms(each))
    words = (word for subject in subjects for word in _WORD.findall(subject))
    return {word.removesuffix("ing")[:5] for word in words if not _GENERAL.fullmatch(word)}


def _echoes(reply: Post, target: Post) -> bool:
    """The reply says in brief that the target's step worked, and adds none of its own."""
    if len(reply.sentences) > _LONGEST_ECHO or any(block.kind != "prose" for block in reply.blocks):
        return False
    if not any(map(_confirms, reply.sentences)) or says(
        reply.prose, "solved_by", "ended_up", "we_did", "you_can", "works_if"
    ):
        return False
    terms = {code or name for code, name in _TERM.findall(reply.prose)}
    stems = _credited(reply)
    known = sum(stem in target.fingerprint for stem in stems)
    return _shared(terms, target) == len(terms) and 3 * known >= 2 * len(stems)


def _credits_something_else(reply: Post, target: Post) -> bool:
    """As in "Downgrading fixed it", after a suggestion to do something else."""
    stems = _credited(reply) if says(reply.prose, "doing_helps") else set()
    return bool(stems) and not any(stem in target.fingerprint for stem in stems)


def _record(reply: Post, target: Post, taken: Reception, *, offers_own: bool) -> None:
    who = reply.author.login
    worked, failed = any(map(_confirms, reply.sentences)), reports_failure(reply)
    if who == target.author.login:
        taken.withdrawn |= failed and not worked and not offers_own and not taken.confirmed_by
        return
    if reply.by_maintainer and _WARNS.search(reply.prose):
        taken.withdrawn = True
    elif _rejects(reply) and offers_own:
        taken.failed_for.add(who)
    elif worked and not failed and not _credits_something_else(reply, target):
        taken.confirmed_by[who] = reply.created_at
        taken.failed_for.discard(who)
        if reply.by_maintainer:
            taken.endorsed_at = reply.created_at
    elif not worked and (failed or _answers_with_error(reply, target)):
        if who not in taken.confirmed_by:
            taken.failed_for.add(who)
    elif not failed:
        taken.thanked += says(reply.prose, "thanks")
        if reply.by_maintainer and _APPROVES.search(reply.prose):
            taken.endorsed_at = reply.created_at


def _rejects(reply: Post) -> bool:
    """The reply opens with "that did not work", whatever it goes on to offer."""
    return any(_failed(each) and _POINTS_BACK.match(each) for each in reply.sentences[:2])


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
    found = "succeeded" in cues_in(sentence) and CUES["succeeded"].search(sentence)
    if not found or sentence.rstrip().endswith("?"):
        return False
    return not _UNREAL.search(sentence[: found.end()].rpartition(", ")[2])


def _confirms(sentence: str) -> bool:
    """Success, also as in "Removing it worked for all six", where the step itself is the subject."""
    if _SHORT_LIVED.search(sentence):
        return False
    if _succeeded(sentence):
        return True
    named = "doing_helps" in cues_in(sentence) and _WORKED_FOR.search(sentence)
    return bool(named) and not (_UNREAL.search(sentence) or _RESERVATION.search(sentence))


def _failed(sentence: str) -> bool:
    found = "failed" in cues_in(sentence) and CUES["failed"].search(sentence)
    if not found or sentence.rstrip().endswith("?"):
        return False
    return not _CONDITIONAL.search(sentence[: found.start()])
