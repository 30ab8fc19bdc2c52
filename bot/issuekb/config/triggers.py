"""What an official answer's trigger matches, and which triggers say too little to be allowed.

Only words count, so that letter case, quotes, line breaks and the frame around an error make no difference.
"""

import re
from collections.abc import Iterable, Iterator

from issuekb.config.settings import OfficialAnswer
from issuekb.failure import IssuekbError
from issuekb.patterns import regex

_WORD = regex(
    r"""[\u3040-\u30ff\u3400-\u9fff]                          # Chinese and Japanese have no spaces
      | (?: v(?=\d+\.\d) )?                                   # v4.2.0 is 4.2.0
        (?P<word> [^\W_\u3040-\u30ff\u3400-\u9fff]++
                  (?: _++[^\W_]++ | (?<=\d)\.\d++ )*+ )       # allowed_ips, 4.2.0
    """,
    re.VERBOSE | re.IGNORECASE,
)
_GAP = regex(r"[*…]|\.{3}")
_LONGEST_GAP = 40
"""In words. A cloud resource's id takes about twenty."""
_FEWEST_TELLING = 2
_NAME = regex(r"(?=.{5})(?:.*[a-z][A-Z]|.*_|[A-Za-z]+\d{3})")
"""QuotaExceeded, allowed_ips or E0308: one of these says as much as two words."""
_EVERYDAY = frozenset(
    re.findall(
        r"\w+",
        """a an the this that it its i we you my our is are was be been has have had do does did can could
        will would should not no t s don doesn didn isn won cannot unable of in on at to for from with by and
        or but if when while after before since still any some such too very please help how what why there
        error errors err exception warning fatal panic panicked crash crashes crashed bug issue problem broken
        fail fails failed failing failure wrong work works working worked occurred went something unexpected
        expected unknown invalid internal missing found exist exists already file directory permission access
        denied forbidden unauthorized connection refused reset closed peer pipe timeout timed out context
        deadline exceeded exit code status os server request bad many segmentation fault traceback most recent
        call last thread main version latest new update upgrade upgrading run running command""",
    )
)
"""The words of grammar, and those of any failure whatever its cause."""


def words_of(text: str) -> list[str]:
    return [each.casefold() for each in _as_written(text)]


def fired_trigger(answer: OfficialAnswer, words: list[str]) -> str | None:
    """The first of an answer's triggers that a report with these words has."""
    if answer.resource and not has_phrase(words, answer.resource):
        return None
    return next((each for each in answer.triggers if has_phrase(words, each)), None)


def has_phrase(words: list[str], phrase: str) -> bool:
    """A `*` or an ellipsis in the phrase stands for any few words, or none."""
    starts: Iterable[int] = range(len(words))
    for part in filter(None, map(words_of, _GAP.split(phrase))):
        ends = [
            at + len(part) for at in starts if words[at] == part[0] and words[at : at + len(part)] == part
        ]
        if not ends:
            return False
        starts = {at for end in ends for at in range(end, min(end + _LONGEST_GAP + 1, len(words)))}
    return True


def refuse_vague_triggers(answer: OfficialAnswer) -> None:
    """With a resource, a common error such as a timeout is specific enough."""
    place = f"The answer for {answer.issue} in `curation.answers`"
    if answer.resource is not None and not answer.triggers:
        raise IssuekbError(f"{place} has a `resource` but no `triggers`. Add them, or remove it.")
    if answer.resource is not None and not _telling(answer.resource):
        raise IssuekbError(f"{place} has the `resource` {answer.resource[:80]!r}, which names nothing.")
    for trigger in answer.triggers:
        if not (is_specific(trigger) or (answer.resource and words_of(trigger))):
            raise IssuekbError(
                f"{place} has the trigger {trigger[:80]!r}, which unrelated reports would have too. "
                "Quote more of the error, or add the `resource` that it is about."
            )


def is_specific(trigger: str) -> bool:
    telling = _telling(trigger)
    return len(telling) >= _FEWEST_TELLING or any(map(_NAME.match, telling))


def phrases_in(text: str, lengths: range) -> Iterator[str]:
    """Each run of so many words that starts and ends with a telling one, as it is written.

    None has a number, which the next report would change.
    """
    found = list(_WORD.finditer(text))
    for run in (found[at : at + size] for size in lengths for at in range(len(found) - size + 1)):
        has_number = any((each["word"] or each[0])[0].isdigit() for each in run)
        if not has_number and _EVERYDAY.isdisjoint(each[0].casefold() for each in (run[0], run[-1])):
            yield text[run[0].start() : run[-1].end()]


def _telling(text: str) -> set[str]:
    """Without small numbers, as in "exit code 1"."""
    written = _as_written(text)
    return {it for it in written if it.casefold() not in _EVERYDAY and not (it.isdigit() and len(it) <= 3)}


def _as_written(text: str) -> list[str]:
    return [found["word"] or found[0] for found in _WORD.finditer(text)]
