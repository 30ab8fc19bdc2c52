"""Works out which suggestion each "that worked", "that did not work" or "don't do that" is about."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from issuekb.comments.model import Impression, probability
from issuekb.comments.posts import Post
from issuekb.reading.cues import OFFERS, STEPS, cues_in
from issuekb.reading.sentences.mood import clause_before
from issuekb.reading.sentences.records import Says
from issuekb.reading.sentences.targets import tells_of_removal
from issuekb.reading.terms import words
from issuekb.reading.tokens import code_names

Refutation = Literal["warned-against", "taken-back", "failed"]

SUGGESTION = 0.12
"""The least chance, by its words alone, at which a post is something that a reply can be about."""
_OWN_SUGGESTION = 0.5  # from this chance, a reply more likely offers a step than judges one
_OBJECTION = 0.08
"""Low, because the model learned from all comments, and warnings are far commoner in a reply to a step."""
_FEW_WORDS, _CURT_OBJECTION = 8, 0.25
"""So few words give a noisy score, and need a higher one."""
_LONGEST_ECHO = 3  # sentences
_REACH = 30  # posts; bounds the work on very long threads
_UNADDRESSED_REACH = 3  # posts; people name or quote what lies further back
_LONGEST_UNADDRESSED = 6  # sentences; a longer post tells a story of its own
_FADE_PER_POST = 0.5  # of two suggestions, the nearer is likelier to be the one meant
_OPENING_SENTENCES = 2  # a greeting may stand before "that did not work"
_SHORTEST_QUOTE = 13  # characters; a shorter line is found in other posts by chance
_MOST_COMPARED = 20  # quoted lines of one reply; bounds the work
_NAMES_NO_STEP = frozenset(
    words("also indeed confirm workaround suggestion solution above approach using great perfect again both")
)


@dataclass
class Reception:
    """How the rest of the thread took a post."""

    confirmed_by: dict[str, str] = field(default_factory=dict)
    """Each login, and when they last said that it worked."""
    failed_for: set[str] = field(default_factory=set)
    thanked: int = 0
    echo_of: Post | None = None
    """The suggestion that this post only confirms."""
    withdrawn: Refutation | None = None

    @property
    def refutation(self) -> Refutation | None:
        return self.withdrawn or ("failed" if len(self.failed_for) > len(self.confirmed_by) else None)


def receptions(posts: Sequence[Post], impressions: Sequence[Impression]) -> list[Reception]:
    """One for each post."""
    chances = [probability(each.suggestion) for each in impressions]
    taken = [
        Reception(withdrawn="failed" if _only_failed(post) or _only_refuses(post) else None) for post in posts
    ]
    for at, reply in enumerate(posts):
        reach = range(max(0, at - _REACH), at)
        earlier = [i for i in reach if chances[i] >= SUGGESTION and not taken[i].echo_of]
        if not earlier:
            continue
        addressed = _addressed(reply, posts, earlier)
        for target in addressed or _objected_to(at, posts, earlier):
            taken[target].withdrawn = _withdrawal(reply, posts[target]) or taken[target].withdrawn
        if _seems_to_object(reply, impressions[at]):
            # Most warnings use no set phrase. The model is less sure than the reader, so it only counts
            # against a user's step, and from a reply that is plainly to it.
            for target in addressed or [i for i in earlier[-1:] if at - i <= _UNADDRESSED_REACH]:
                if not posts[target].by_maintainer and (addressed or _follows_on(posts, target, at)):
                    taken[target].withdrawn = taken[target].withdrawn or "warned-against"
        for target in addressed or _implied(at, posts, chances, earlier):
            is_echo = _echoes(reply, posts[target])
            if is_echo and reply.author != posts[target].author:
                taken[at].echo_of = posts[target]
            offers_own = not is_echo and (
                chances[at] >= _OWN_SUGGESTION or _credits_something_else(reply, posts[target])
            )
            if addressed or _rejects(reply) or not (offers_own or _only_still_broken(reply)):
                is_direct = bool(addressed) or _follows_on(posts, target, at)
                _record(reply, posts[target], taken[target], offers_own=offers_own, is_direct=is_direct)
    return taken


def _seems_to_object(reply: Post, impression: Impression) -> bool:
    said = " ".join(each.plain for each in reply.sentences)
    # One clause that says it worked leaves no room for a warning.
    if len(reply.sentences) == 1 and reply.asserts(Says.WORKED) and clause_before(said, len(said)) == said:
        return False
    return probability(impression.objection) >= (
        _OBJECTION if len(said.split()) > _FEW_WORDS else _CURT_OBJECTION
    )


def _only_refuses(post: Post) -> bool:
    """The writer names a step to say that they will not take it, and offers no other."""
    offers_another = post.has_block("code") or post.has_cue("instead", "ended_up", "you_can", "solved_by")
    is_brief = len(post.sentences) <= _LONGEST_ECHO and not post.by_maintainer
    return is_brief and post.has_cue("refuses") and not (offers_another or post.asserts(Says.WORKED))


def _only_failed(post: Post) -> bool:
    """The writer tells of something that did not work, and of nothing else to do."""
    if not post.asserts(Says.FAILED) or post.by_maintainer:
        return False
    last = max(at for at, each in enumerate(post.sentences) if each.asserts(Says.FAILED))
    ending = post.sentences[last]
    if ending is post.sentences[-1] and "goes_on" in cues_in(ending.plain) and last:
        return True  # "Edit: sadly, this does not work"
    # What stands before "did not work" in a sentence is the failed attempt, however it is worded.
    rest = [ending.plain[ending.asserted(Says.FAILED)[-1].end :]]
    rest += [each.plain for each in post.sentences if not each.asserts(Says.FAILED)]
    offers = {*OFFERS, "you_can", "you_need", "try", "outcome", "imperative", "works_if", "pins"}
    goes_on = any(cues_in(each) & offers for each in rest) or post.asserts(Says.WORKED)
    # Code that the failure introduces is what was tried.
    return not (goes_on or (post.has_block("code") and not ending.plain.endswith(":")))


def _withdrawal(reply: Post, target: Post) -> Refutation | None:
    is_own = reply.author == target.author
    if reply.asserts(Says.WARNS) and not (is_own and reply.by_maintainer):
        return "warned-against"
    is_removed = reply.by_maintainer and any(map(tells_of_removal, reply.sentences))
    return "taken-back" if is_removed or (is_own and reply.asserts(Says.TAKES_BACK)) else None


def _objected_to(at: int, posts: Sequence[Post], earlier: list[int]) -> list[int]:
    """Doubt counts however loosely it is aimed: at the last suggestion, and at any user's just before."""
    reply = posts[at]
    if not reply.asserts(Says.WARNS, Says.TAKES_BACK) or reply.quoted:
        return []
    near = [i for i in earlier if at - i <= _UNADDRESSED_REACH and not posts[i].by_maintainer]
    is_aimed = reply.by_maintainer or at - earlier[-1] <= _UNADDRESSED_REACH
    return [*near, earlier[-1]] if is_aimed or reply.author == posts[earlier[-1]].author else near


def _record(reply: Post, target: Post, taken: Reception, *, offers_own: bool, is_direct: bool) -> None:
    """Only a direct reply can confirm a step."""
    who = reply.author.login
    worked = reply.asserts(Says.WORKED)
    failed = reply.asserts(Says.FAILED) or any(map(tells_of_removal, reply.sentences))
    if reply.author == target.author:
        if failed and not (worked or offers_own or taken.confirmed_by or reply.by_maintainer):
            taken.withdrawn = "taken-back"
    elif _rejects(reply) and offers_own:
        taken.failed_for.add(who)
    elif worked and not failed and not _credits_something_else(reply, target):
        taken.failed_for.discard(who)
        if is_direct:
            taken.confirmed_by[who] = reply.created_at
    elif not worked and (failed or _answers_with_error(reply, target)):
        if is_direct:
            taken.confirmed_by.pop(who, None)
        if who not in taken.confirmed_by:
            taken.failed_for.add(who)
    elif not failed:
        taken.thanked += reply.asserts(Says.THANKS)


def _credited(reply: Post) -> set[str]:
    """The stems of what the reply says worked: "using hours" in "Using hours works"."""
    subjects = (each.plain[: claim.start] for each in reply.sentences for claim in each.asserted(Says.WORKED))
    unnamed = (word for each in subjects for word in each.split() if not word.startswith(("@", "CODE")))
    return set(words(" ".join(unnamed))) - _NAMES_NO_STEP


def _echoes(reply: Post, target: Post) -> bool:
    """The reply says in brief that the target's step worked, and adds none of its own."""
    is_brief = len(reply.sentences) <= _LONGEST_ECHO and all(each.kind == "prose" for each in reply.blocks)
    if not (is_brief and reply.asserts(Says.WORKED)):
        return False
    if reply.has_cue("solved_by", "ended_up", "we_did", "you_can", "works_if"):
        return False
    names = code_names(reply.text)
    return _shared(names, target) == len(names) and not _credits_something_else(reply, target)


def _credits_something_else(reply: Post, target: Post) -> bool:
    """As in "Downgrading fixed it", after a suggestion to do something else."""
    stems = _credited(reply) if reply.has_cue("doing_helps", "we_did") else set()
    return bool(stems) and stems.isdisjoint(words(target.text))


def _follows_on(posts: Sequence[Post], target: int, at: int) -> bool:
    """Nobody else has put anything forward in between."""
    between = (each for each in posts[target + 1 : at] if each.author != posts[at].author)
    return not any(each.has_cue(*STEPS, "patch") for each in between)


def _rejects(reply: Post) -> bool:
    """The reply opens with "that did not work", whatever it goes on to offer."""
    opening = reply.sentences[:_OPENING_SENTENCES]
    return any(each.asserts(Says.FAILED) and "points_back" in cues_in(each.plain) for each in opening)


def _only_still_broken(reply: Post) -> bool:
    """A passer-by's "still an issue" is about the issue, and not about what was last suggested."""
    failures = [cues_in(each.plain) for each in reply.sentences if each.asserts(Says.FAILED)]
    is_about_issue = all("still" in each and "attempt" not in each for each in failures)
    return bool(failures) and is_about_issue and not reply.by_reporter


def _answers_with_error(reply: Post, target: Post) -> bool:
    """The reporter did as told, and shows what went wrong."""
    shows_error = reply.has_block("log") and reply.has_cue("errors")
    return reply.by_reporter and shows_error and target.author.login.lower() in reply.mentions


def _addressed(reply: Post, posts: Sequence[Post], earlier: list[int]) -> list[int]:
    """The suggestions that a reply quotes, whose writers it names, or whose code it repeats."""
    lines = [line for line in reply.quoted[:_MOST_COMPARED] if len(line) >= _SHORTEST_QUOTE]
    if quoted := [i for i in earlier if any(line in posts[i].fingerprint for line in lines)]:
        return quoted[:1]
    latest = {posts[i].author.login.lower(): i for i in earlier}
    if named := [i for login, i in latest.items() if login in reply.mentions]:
        return named
    verdicts = (Says.WORKED, Says.FAILED, Says.WARNS, Says.TAKES_BACK)
    names = code_names(" ".join(each.text for each in reply.sentences if each.asserts(*verdicts)))
    others = (i for i in earlier if posts[i].author != reply.author or reply.asserts(Says.TAKES_BACK))
    shared = {i: _shared(names, posts[i]) for i in others if names}
    best = max(reversed(shared), key=shared.__getitem__, default=None)
    return [best] if best is not None and shared[best] else []


def _shared(names: set[str], post: Post) -> int:
    text = " ".join(block.text for block in post.blocks if block.kind != "log").lower()
    return sum(name in text for name in names)


def _implied(at: int, posts: Sequence[Post], chances: Sequence[float], earlier: list[int]) -> list[int]:
    """A reply that names nothing is about what was just suggested, unless it speaks to someone else."""
    reply = posts[at]
    near = [i for i in earlier if at - i <= _UNADDRESSED_REACH]
    others = {post.author.login.lower() for post in posts[max(0, at - _REACH) : at]}
    if not near or reply.quoted or reply.mentions & others:
        return []
    if len(reply.sentences) > _LONGEST_UNADDRESSED and not reply.by_reporter:
        return []
    # Once a fix is in view, "it works" is about that.
    if any(post.asserts(Says.FIXED) or post.has_cue("upgrade") for post in posts[near[-1] + 1 : at + 1]):
        return []
    return [max(near, key=lambda i: chances[i] * _FADE_PER_POST ** (at - i))]
