"""Suggests a trigger for a problem whose reports share an error or a phrase, and says what it catches."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from issuekb.config.triggers import has_phrase, is_specific, phrases_in, words_of
from issuekb.matching.triggers import report_words
from issuekb.problems.records import Problem
from issuekb.reading.errors.ownership import reported_errors
from issuekb.reading.secrets import mask_secrets
from issuekb.store.source import Store
from issuekb.threads import Ref, Thread

_ERROR_WORDS, _TITLE_WORDS = range(3, 11), range(3, 7)
"""Fewer words fit by chance. More would break on the next change of wording."""
_FEWEST_WITH_AN_ERROR, _FEWEST_WITH_A_PHRASE = 2, 3
"""People choose a title's words, so two may choose the same for no reason."""
_LEAST_SHARE = 0.7
"""Of what it catches, in the problem. Some of the rest are duplicates that nobody marked."""
_MOST_TRIED = 8
"""Each try reads every report of the tracker."""
_MOST_REPORTS = 40
_LONGEST_ERROR = 300


@dataclass(frozen=True)
class SuggestedTrigger:
    phrase: str
    """Users' text, which renderers must escape."""
    resource: str | None
    caught: int
    others: tuple[int, ...]
    """Those of the caught reports that are not known to be this problem."""

    @property
    def record(self) -> str:
        own = self.caught - len(self.others)
        listed = ", ".join(f"#{number}" for number in self.others[:3]) + ", …" * bool(self.others[3:])
        share = f"{own:,} of them in this problem (not {listed})" if self.others else "all in this problem"
        return f"{self.caught:,} earlier reports, {share}"


def suggested_trigger(store: Store, problem: Problem, moment: str | None = None) -> SuggestedTrigger | None:
    """The one that catches the most of its reports, and few others. None after `moment` count."""
    own = {each.ref.number for each in problem.reports}
    reports = [store.require_thread(each.ref).as_opened() for each in problem.reports[-_MOST_REPORTS:]]
    for phrase, resource in islice(_shared_phrases(reports), _MOST_TRIED):
        found = caught_by(store, problem.home.repository, phrase, resource, moment)
        caught = [each.number for each in islice(found, int(len(own) / _LEAST_SHARE) + 1)]
        others = tuple(each for each in caught if each not in own)
        if len(caught) - len(others) >= max(_LEAST_SHARE * len(caught), _FEWEST_WITH_AN_ERROR):
            return SuggestedTrigger(phrase, resource, len(caught), others)
    return None


def caught_by(
    store: Store, repository: str, phrase: str, resource: str | None, moment: str | None = None
) -> Iterator[Thread]:
    # SQLite folds the case of ASCII letters only.
    for number in store.reports_holding(repository, filter(str.isascii, words_of(phrase))):
        thread = store.require_thread(Ref(repository, number))
        if moment is None or thread.created_at < moment:
            words = report_words(thread)
            if has_phrase(words, phrase) and has_phrase(words, resource or ""):
                yield thread


def _shared_phrases(reports: Sequence[Thread]) -> Iterator[tuple[str, str | None]]:
    """The most shared first, an error before a title. Of those that the same reports have, the longest."""
    texts = [f" {' '.join(report_words(each))} " for each in reports]
    found: dict[tuple[bool, frozenset[int]], tuple[str, str | None]] = {}
    for phrase, resource, is_error in dict.fromkeys(it for each in reports for it in _phrases(each)):
        needed = [f" {' '.join(words_of(each))} " for each in filter(None, (phrase, resource))]
        having = frozenset(place for place, text in enumerate(texts) if all(it in text for it in needed))
        is_shared = len(having) >= (_FEWEST_WITH_AN_ERROR if is_error else _FEWEST_WITH_A_PHRASE)
        is_longer = len(phrase) > len(found.get((is_error, having), ("",))[0])
        if is_shared and is_longer and is_specific(phrase):
            found[is_error, having] = phrase, resource
    yield from (found[key] for key in sorted(found, key=lambda it: (len(it[1]), it[0]), reverse=True))


def _phrases(report: Thread) -> Iterator[tuple[str, str | None, bool]]:
    """A provider's resources share their errors' wording, so there the trigger names the resource too."""
    for error in reported_errors(report.title, report.body, report.repository):
        text = mask_secrets(error.text)[:_LONGEST_ERROR]
        yield from ((each, error.resource, True) for each in phrases_in(text, _ERROR_WORDS))
    yield from ((each, None, False) for each in phrases_in(mask_secrets(report.title), _TITLE_WORDS))
