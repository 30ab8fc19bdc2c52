"""Works out which suggestion each "that worked" or "that did not work" is about."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from issuekb.answers.cues import CUES, OFFERS, STEPS, says
from issuekb.answers.outcomes import confirms, tells_failure, tells_harm, tells_it_stopped, tells_success
from issuekb.answers.posts import Post

SUGGESTION = 0.12
"""The least first-stage probability at which a post is something that a reply can be about."""

_OWN_SUGGESTION = 0.5  # from this probability, a reply more likely offers a step than judges one
_LONGEST_ECHO = 3  # sentences
_REACH = 30  # posts; bounds the work on very long threads
_UNADDRESSED_REACH = 3  # posts; people name or quote what lies further back
_LONGEST_UNADDRESSED = 6  # sentences; a longer post tells a story of its own
_FADE_PER_POST = 0.5  # of two suggestions, the nearer is likelier to be the one meant
_OPENING_SENTENCES = 2  # a greeting may stand before "that did not work"
_SHORTEST_QUOTE = 13  # characters; a shorter line is found in other posts by chance
_MOST_COMPARED = 20  # quoted lines or terms of one reply; bounds the work
_STEM_LETTERS = 5  # enough for "downgrade" and "downgrading" to agree

# The writer takes their own post back: "Edit: sadly, this does not work".
_RETRACTS = re.compile(r"\W{0,3}(?:edit|update)\W{1,4}(?:\w+,? ){0,2}(?:this|that|it|spoke)\b")
_POINTS_BACK = re.compile(
    r"""(?: @[\w-]+\W+ | (?:thanks|but|sadly|unfortunately|sorry)\W+ ){0,3}
    (?: no\ luck | nope                                 # "@ann thanks, but no luck"
      | (?:i\ |we\ )?tried\ (?:that|this|it)\b          # "we tried that"
      | (?:that|this|it|(?:the|your)\ (?:above|suggestion|workaround))
            \ (?:did|does|made|had|has)(?:n't|\ not|\ no)   # "your suggestion made no difference"
    )""",
    re.VERBOSE,
)
_STILL = re.compile(r"\bstill\b|\bpersists\b")
# A sign that something was tried: "still fails, even after a restart".
_ATTEMPT = re.compile(r"\b(?:tried|did|even|after\w*|with|that|work-?around|but|though|anyway|either)\b")
_APPROVES = re.compile(
    r"""\bthanks?\b [^.\n]{0,60} \b(?:solution|work-?around)    # "thanks for sharing a workaround"
      | \b(?:good|right|correct|recommended|valid|nice|great|best)
            \ (?:work-?around|solution|approach|way)            # "that is the right approach"
      | \b(?:work-?around|steps)
            \ (?:above|\w+\ (?:posted|described|suggested))     # "follow the steps ann posted"
    """,
    re.VERBOSE,
)
_WARNS = re.compile(
    r"""\b(?:do\ not|don't|never)\ (?:do|run|follow|try)
            \ (?:this|that|these|the\ above)                    # "please don't run this"
      | \b(?:this|that)\ is\ (?:dangerous|unsafe)               # "that is unsafe"
    """,
    re.VERBOSE,
)
# The verb that ends the name of a step: "works" in "Using hours works".
_RESULT = re.compile(r"\b(?:work(?:s|ed|ing)|fixe[sd]|(?:re)?solve[sd]|help(?:s|ed)|did|does)\b")
# Four letters or more, and no login.
_WORD = re.compile(r"(?<![@\w-])[a-z]\w{3,}")
_GENERAL = re.compile(
    r"""that | this | using | with | from | your | also | indeed    # Words that name no step: "indeed",
      | thanks? | confirm\w*                                        # "confirming",
      | workaround | suggestion | solution | above | approach       # "suggestion",
      | just | great | perfect | awesome | again | both | much | very   # "great"
    """,
    re.VERBOSE,
)
_TERM = re.compile(
    r"""`([^`\n]{3,80})`        # "`any code`"
      | ( --[a-z][\w-]+         # "--no-cache"
        | \b[a-z0-9]+_\w+       # "max_retries"
        | \b\w{3,}(?=\()        # "tolist(names)"
        )
    """,
    re.VERBOSE,
)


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
    """Its own writer said that it does not work, a maintainer warned against it, or it did harm."""

    @property
    def endorsed(self) -> bool:
        return self.endorsed_at is not None

    @property
    def refuted(self) -> bool:
        return self.withdrawn or len(self.failed_for) > len(self.confirmed_by)


def reports_success(post: Post) -> bool:
    return any(tells_success(sentence) for sentence in post.sentences)


def reports_failure(post: Post) -> bool:
    return any(tells_failure(sentence) for sentence in post.sentences)


def only_reports_failure(post: Post) -> bool:
    """The writer tells of something that did not work, and of nothing else to do."""
    if not reports_failure(post):
        return False
    if tells_failure(post.sentences[-1]) and _RETRACTS.match(post.sentences[-1]):
        return True
    if any(block.kind == "code" for block in post.blocks) and "tried" not in post.prose:
        return False
    # What stands before "did not work" in a sentence is the failed attempt, however it is worded.
    rest = [CUES["failed"].split(each)[-1] if tells_failure(each) else each for each in post.sentences]
    if any(
        tells_success(each) or says(each, *OFFERS, "you_can", "you_need", "try", "outcome") for each in rest
    ):
        return False
    last = max(at for at, sentence in enumerate(post.sentences) if tells_failure(sentence))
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
                offers_own = not echo and (
                    priors[at] >= _OWN_SUGGESTION or _credits_something_else(reply, posts[target])
                )
                if addressed or _rejects(reply) or not (offers_own or _only_still_broken(reply)):
                    direct = bool(addressed) or _follows_on(posts, target, at)
                    _record(reply, posts[target], taken[target], offers_own=offers_own, direct=direct)
    return taken


def _credited(reply: Post) -> set[str]:
    """The stems of what the reply says worked: "using hours" in "Using hours works"."""
    subjects = (_RESULT.split(each)[0] for each in reply.sentences if confirms(each))
    words = (word for subject in subjects for word in _WORD.findall(subject))
    return {word.removesuffix("ing")[:_STEM_LETTERS] for word in words if not _GENERAL.fullmatch(word)}


def _echoes(reply: Post, target: Post) -> bool:
    """The reply says in brief that the target's step worked, and adds none of its own."""
    if len(reply.sentences) > _LONGEST_ECHO or any(block.kind != "prose" for block in reply.blocks):
        return False
    if not any(map(confirms, reply.sentences)) or says(
        reply.prose, "solved_by", "ended_up", "we_did", "you_can", "works_if"
    ):
        return False
    terms = {code or name for code, name in _TERM.findall(reply.prose)}
    stems = _credited(reply)
    known = sum(stem in target.fingerprint for stem in stems)
    # All of its code, and two in three of its words, come from the target.
    return _shared(terms, target) == len(terms) and 3 * known >= 2 * len(stems)


def _credits_something_else(reply: Post, target: Post) -> bool:
    """As in "Downgrading fixed it", after a suggestion to do something else."""
    stems = _credited(reply) if says(reply.prose, "doing_helps") else set()
    return bool(stems) and not any(stem in target.fingerprint for stem in stems)


def _record(reply: Post, target: Post, taken: Reception, *, offers_own: bool, direct: bool) -> None:
    """Only a `direct` reply can back a step. Doubt about one counts however loosely it is aimed."""
    who = reply.author.login
    worked, failed = any(map(confirms, reply.sentences)), reports_failure(reply)
    if who == target.author.login:
        taken.withdrawn |= failed and not worked and not offers_own and not taken.confirmed_by
        return
    if (reply.for_project and _WARNS.search(reply.prose)) or (
        direct and any(map(tells_harm, reply.sentences))
    ):
        taken.withdrawn = True
    elif _rejects(reply) and offers_own:
        taken.failed_for.add(who)
    elif worked and not failed and not _credits_something_else(reply, target):
        taken.failed_for.discard(who)
        if direct:
            taken.confirmed_by[who] = reply.created_at
        if direct and reply.by_maintainer:
            taken.endorsed_at = reply.created_at
    elif not worked and (failed or _answers_with_error(reply, target)):
        if direct and any(map(tells_it_stopped, reply.sentences)):
            taken.confirmed_by.pop(who, None)
        if who not in taken.confirmed_by:
            taken.failed_for.add(who)
    elif not failed:
        taken.thanked += says(reply.prose, "thanks")
        if direct and reply.by_maintainer and _APPROVES.search(reply.prose):
            taken.endorsed_at = reply.created_at


def _follows_on(posts: Sequence[Post], target: int, at: int) -> bool:
    """Nobody else has put anything forward in between."""
    between = (each for each in posts[target + 1 : at] if each.author != posts[at].author)
    return not any(says(each.prose, *STEPS, "patch") for each in between)


def _rejects(reply: Post) -> bool:
    """The reply opens with "that did not work", whatever it goes on to offer."""
    return any(
        tells_failure(each) and _POINTS_BACK.match(each) for each in reply.sentences[:_OPENING_SENTENCES]
    )


def _only_still_broken(reply: Post) -> bool:
    """A passer-by's "still an issue" is about the issue, and not about what was last suggested."""
    failures = [sentence for sentence in reply.sentences if tells_failure(sentence)]
    about_issue = all(_STILL.search(each) and not _ATTEMPT.search(each) for each in failures)
    return bool(failures) and about_issue and not reply.by_reporter


def _answers_with_error(reply: Post, target: Post) -> bool:
    """The reporter did as told, and shows what went wrong."""
    shows_error = any(block.kind == "log" for block in reply.blocks) and says(reply.prose, "errors")
    return reply.by_reporter and shows_error and target.author.login.lower() in reply.mentions


def _addressed(reply: Post, posts: Sequence[Post], earlier: list[int]) -> list[int]:
    """The suggestions that a reply quotes, whose writers it names, or whose code it repeats."""
    lines = [line for line in reply.quoted[:_MOST_COMPARED] if len(line) >= _SHORTEST_QUOTE]
    if quoted := [i for i in earlier if any(line in posts[i].fingerprint for line in lines)]:
        return quoted[:1]
    latest = {posts[i].author.login.lower(): i for i in earlier}
    if named := [i for login, i in latest.items() if login in reply.mentions]:
        return named
    verdicts = " ".join(each for each in reply.sentences if tells_success(each) or tells_failure(each))
    terms = {code or name for code, name in _TERM.findall(verdicts)[:_MOST_COMPARED]}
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
    return [max(near, key=lambda i: priors[i] * _FADE_PER_POST ** (at - i))]
