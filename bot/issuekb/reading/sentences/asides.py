"""The parts of a comment that a stranger can do without, and those that cannot be parted from the rest."""

import re

from issuekb.patterns import regex
from issuekb.reading.sentences.reader import read_sentence
from issuekb.reading.sentences.records import Says

_LONGEST_ASIDE = 120
_MOST_OTHER_WORDS = 5
"""Beside "duplicate of #12" or "closing this". With more, the sentence gives a reason."""

_ADDRESSEES = regex(
    r"^(?:(?:hi|hey|hello)\b[ ,]*)?(?:@[\w-]{1,39}[ ,:]+(?=\S)){1,5}(?=(?-i:[A-Z`]))", re.IGNORECASE
)
_COURTESY = regex(
    r""":? (?: (?:@[\w-]{1,39}|hi|hey|hello|ah|oh|ok|okay|hmm*|all|there|folks|everyone|wave|👋)
          \W{0,4} ){0,6}
    (?: (?:many\ )? (?:thanks?|thx|cheers) (?:\ you)? (?:\ (?:so\ much|a\ lot|again|all|@[\w-]+))?
            (?:,?\ (?:and\ thanks\ )?for\ [\w\ ',@-]{1,80})?                        # Thanks for the report.
      | (?:good|great|nice)\ (?:question|catch|find|point) | interesting
      | (?:sorry|apologies) (?:\ (?:for|about)\ [\w\ ']{1,50})?
      | (?:sorry,?\ )?i\ was\ (?:on\ (?:mobile|my\ phone|vacation|holiday)|away|busy|travell?ing)
            [\w\ ,']{0,60}
      | hope\ (?:this|that|it)\ helps [\w\ ]{0,30} | good\ luck | (?:best\ )?regards
      | (?:please\ )? let\ (?:me|us)\ know\ [\w\ ,']{1,80}
      | (?:i\ (?:have|had)\ the\ )?same\ (?:issue|problem|here)(?:\ here)? | sent\ from\ my\ [\w\ ]{1,30}
    )? [^\w`]{0,6}""",
    re.VERBOSE | re.IGNORECASE,
)
_FURNITURE = regex(
    r"(?:</?details>|<summary>[^<]{0,200}</summary>|\s)+|[#* ]{0,7}work[- ]?arounds?[:*]{0,3}", re.IGNORECASE
)
_GOES_ON = regex(
    r"""\W{0,3} (?:then|after(?:wards|\ that)|next|finally|second|third|lastly    # a further step
      | however|but|warning|beware|careful|important                              # a limit on the last
    )\b""",
    re.VERBOSE | re.IGNORECASE,
)


def is_aside(text: str) -> bool:
    """A greeting, thanks or an apology, or a word on the tracker's own housekeeping."""
    if len(text) <= _LONGEST_ASIDE and _COURTESY.fullmatch(text):
        return True
    sentence = read_sentence(text)
    if "CODE" in sentence.plain or not (claims := sentence.asserted(Says.SAME_AS, Says.CLOSE)):
        return False
    rest = sentence.plain[: claims[0].start] + sentence.plain[claims[-1].end :]
    return len(rest.split()) <= _MOST_OTHER_WORDS and not sentence.asserts(Says.FIXED, Says.INTENDED)


def is_furniture(prose: str) -> bool:
    """A fold's tags, or a heading that only says "Workaround"."""
    return bool(_FURNITURE.fullmatch(prose))


def without_addressees(prose: str) -> str:
    return _ADDRESSEES.sub("", prose)


def goes_on(prose: str) -> bool:
    """Whether a paragraph adds a step to the one before, or limits it."""
    return bool(_GOES_ON.match(prose))
