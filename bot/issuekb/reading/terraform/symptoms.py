"""What kind of thing goes wrong in a provider, for reports that have no error to say it."""

import re
from collections.abc import Collection

from issuekb.patterns import regex
from issuekb.reading.terraform.plans import CHURNS, REPLACES

_PROSE_CHARACTERS = 3000

_EVERY_RUN = r"(?:every|each|subsequent|second|next)\ (?:\w+\ )?(?:plan|apply|run|refresh)"
_WORDS = {
    name: regex(pattern, re.VERBOSE | re.IGNORECASE)
    for name, pattern in {
        "hang": r"""\b(?: hang(?:s|ing)? | hung | stuck | stall(?:s|ed)? | freez\w+ | frozen | forever
            | indefinitely | never\ (?:finish|complet|return|end)\w* | still\ (?:creat|destroy|modify|read)ing
            | tim(?:es|ed|ing)\ out | timeout\ while | (?:handshake|i/o)\ timeout | deadline\ exceeded )\b""",
        "diff": rf"""\b(?: (?:perpetual|permanent|constant|spurious|phantom|endless|persistent)\w*\ (?:\w+\ )?
                          (?:diff|change|update|plan)\w*
            | perma-?diff | drift\w* | idempot\w+ | converg\w+ | in[ -]place | (?:clean|empty|stable)\ plan
            | (?:always|keeps?)\ (?:show|want|try|plan|updat|chang|report|differ|detect)\w*
            | (?:diff|change|update|modif|show|remov|rewrit)\w*\ (?:\w+\ ){{0,4}}{_EVERY_RUN}
            | {_EVERY_RUN}\ (?:\w+\ ){{0,2}}(?:show|want|update|change|report)\w*
            | [1-9]\d*\ to\ change )\b""",
        "churn": r"""\b(?: churn\w* | re-?add\w* | re-?order\w*
            | (?:removed|deleted)\ and\ (?:then\ )?added )\b""",
        "replacement": r"""\b(?: re-?creat\w+ | replace[ds] | replacement | forces?\ (?:a\ )?new | force_?new
            | rebuil[dt]\w* | [1-9]\d*\ to\ destroy | wants\ to\ destroy )\b""",
        "import": r"\b(?<!\.)import(?:s|ed|ing)?\b",
        "crash": r"""\b(?: crash\w* | panic(?:s|ked|king)? | segfault\w* | did\ not\ respond
            | transport\ is\ closing )\b""",
        "ignored": r"""\b(?: (?:is|are|gets?|silently|being)\ ignored | ignores | no\ effect | does\ nothing
            | (?:not|never|[a-z]{2,5}n't)\ (?:being\ )?
              (?:applied|sent|saved|honou?red|respected|updated|persisted) )\b""",
    }.items()
}
_FIXED = {
    "diff": regex(r"\bdiffs?\b", re.IGNORECASE),
    "error": regex(r"\b(?:errors?|validat\w+|fail\w*)\b", re.IGNORECASE),
}
_CAUSED = {
    name: regex(pattern, re.IGNORECASE)
    for name, pattern in {
        "diff": r"default|computed|force.?new|\bdiff|\ba set\b|order|case.sensitiv|recreat",
        "required": r"required|must (?:now )?be (?:set|specified)",
        "refused": r"accept|valid|allowed|possible values|no longer support|case.sensitiv",
    }.items()
}


def symptoms_fixed(line: str) -> set[str]:
    """What a changelog's line says went wrong. `error` is any that is not a crash."""
    found = {name for words in (_WORDS, _FIXED) for name, pattern in words.items() if pattern.search(line)}
    return found | {"diff"} if found & {"churn", "ignored"} else found


def symptoms_caused(line: str) -> set[str]:
    """What the change in a guide's line does to an old configuration."""
    return {name for name, pattern in _CAUSED.items() if pattern.search(line)}


def symptoms_in(words: str, changes: Collection[str]) -> tuple[str, ...]:
    """`words` are the title and the reporter's prose, and `changes` how a pasted plan changes things."""
    found = {name for name, pattern in _WORDS.items() if pattern.search(words[:_PROSE_CHARACTERS])}
    # People say "recreated" of a block too, so a plan overrules their words.
    if changes:
        found -= {"diff", "churn", "replacement"}
        found |= {
            "replacement" if how == REPLACES else "churn" if how == CHURNS else "diff" for how in changes
        }
    # Churn is the commonest cause of a plan that is never empty.
    return tuple(sorted(found | {"diff"} if "churn" in found else found))
