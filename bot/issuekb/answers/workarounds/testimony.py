"""Two things that people say of their own experience, which the models misread.

Both are common where users help each other, and rare on the labelled trackers, whose maintainers answer.
"""

import re

from issuekb.answers.cues import ACTION
from issuekb.answers.outcomes import confirms, tells_failure
from issuekb.answers.posts import Post

_FOR_A_CURE = 3.0
_FOR_A_COMPLAINT = -5.0
"""Added to the log odds that a comment is a workaround. Each is enough to settle a doubtful one."""
_LONGEST = 600
"""Characters. A longer comment says more than one thing."""

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n")
_CHANGE = re.compile(
    rf"""
    \b(?:i|we)(?:'ve|\ have)?\ (?:just\ |then\ |\w+ly\ )?
        (?: (?={ACTION})\w+ed | doubled | bumped | gave | split | set | put | went\ to )\b   # "we doubled it"
    | ^(?={ACTION})\w+ed\ (?:the|to|our|my)\b                                  # "moved the job"
    | (?:^|[-,]\ |\b(?:after|since|that)\ )
        (?: (?={ACTION})\w+ing | (?:bump|upgrad|doubl|go)ing\ to\ v?\d )       # "after splitting it"
    """,
    re.VERBOSE,
)
_CURED = re.compile(
    r"""
    \b(?:has|have)(?:n't|\ not|\ never)\ (?:\w+ly\ )?
        (?:come\ back|returned|recurred|reappeared|happened\ (?:again|since))  # "it has not come back"
    | \b(?:did|does)\ (?:indeed\ )?(?:clear|fix|solve|resolve|stop|get\ rid\ of)\ (?:it|the|this)\b
                                                                               # "it did clear the error"
    | \bno\ more\ (?:diff|drift|error|crash|failure|timeout)                   # "no more crashes"
    """,
    re.VERBOSE,
)
_COMPLAINT = re.compile(
    r"""
    \b(?:cost|wasted)\ (?:me\ |us\ )?(?:\w+\ ){0,3}(?:hour|day|week|month)s?\b   # "it cost me a week"
    | \b(?:not|n't)\ (?:really\ )?(?:an?\ )?(?:acceptable|feasible|scalable|viable)\b   # "not acceptable"
    | \b(?:not|n't)\ (?:really\ )?an\ option\ for\b | \bunacceptable\b         # "not an option for us"
    | \b(?:i|we)\ (?:refuse|would\ rather\ not|'d\ rather\ not)\b              # "i refuse to"
    | \b(?:i|we)(?:'ll|\ will)\ (?:just\ )?(?:sit\ tight|wait\ for\ (?:the|a)\ (?:\w+\ )?fix)
                                                                               # "i'll sit tight"
    | \bnever\ again\b | ^no,?\ thanks\b                                       # "no thanks"
    """,
    re.VERBOSE,
)
_OFFERS_ANOTHER = re.compile(r"\b(?:instead|ended up|what (?:i|we) did|you can)\b")


def testimony(post: Post) -> float:
    """What to add to a post's log odds: it tells what cured its writer, or only complains of a step."""
    if len(post.prose) > _LONGEST:
        return 0
    said = _SENTENCE_END.split(post.prose)
    if _tells_a_cure(said):
        return _FOR_A_CURE
    shows_steps = any(block.kind == "code" for block in post.blocks) or _OFFERS_ANOTHER.search(post.prose)
    complains = any(map(_COMPLAINT.search, said)) and not any(map(confirms, said))
    # From a maintainer, "not feasible" is an explanation.
    return _FOR_A_COMPLAINT if complains and not (shows_steps or post.for_project) else 0


def _tells_a_cure(said: list[str]) -> bool:
    if any(map(tells_failure, said)):
        return False
    told = [each for each in said if not each.endswith("?")]
    # The result stands in the sentence of the change, or in the next.
    return any(
        _CHANGE.search(each) and _CURED.search(" ".join(told[at : at + 2])) for at, each in enumerate(told)
    )
