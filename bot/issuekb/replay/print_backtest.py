"""A backtest's summary, in words for a maintainer."""

from collections.abc import Iterator, Sequence

from issuekb.render.plain import one_line
from issuekb.replay.backtest import ENOUGH_QUESTIONS, Example, Summary
from issuekb.store.source import Store
from issuekb.threads import Ref

_RECALLS = {
    "recall@1": "first",
    "recall@5": "in the top five",
    "recall@5_closed": "in the top five, if it was closed",
}

_LEGEND = """\
Right:  of the comments on known duplicates, those that show the original.
        It counts known duplicates only, and says nothing of the other comments.
Caught: of all known duplicates, those whose comment shows the original.
Cosine: the usual method, similarity of title and body, speaking as often."""

_CAVEAT = """\
Marks cannot show whether a comment on any other issue helps, and most duplicates are never marked.
To read those comments, run `issuekb preview`.
The Action would speak less: it also skips the issues that maintainers and bots open."""


def report_lines(store: Store, summary: Summary) -> Iterator[str]:
    yield f"{summary.repository}: {summary.issues:,} issues, each replayed as it was when opened."
    yield f"Known duplicates whose reporter had not named the original: {summary.questions:,}."
    if summary.questions:
        yield f"\n{'The original ranks':<36}{'issuekb':>8}{'Cosine':>8}"
        for key, words in _RECALLS.items():
            ours, theirs = _percent(summary.recall[key]), _percent(summary.baseline_recall[key])
            yield f"  {words:<34}{ours:>8}{theirs:>8}"
    yield "\nThreshold  Comments  Of issues   Right  Caught   Cosine right  Cosine caught"
    for each in summary.settings:
        yield (
            f"{each.threshold:>9.2f}{each.bot.comments:>10,}{_percent(each.bot.speaks_on):>11}"
            f"{_percent(each.bot.right_when_speaking):>8}{_percent(each.bot.caught):>8}"
            f"{_percent(each.baseline.right_when_speaking):>15}{_percent(each.baseline.caught):>15}"
            f"{'  <- yours' if each.threshold == summary.threshold else ''}"
        )
    yield "\nLevel      Comments  Of issues   Right  Caught   Threshold"
    for (level, spoken), needed in zip(
        summary.levels.items(), (summary.answer_threshold, summary.threshold), strict=True
    ):
        yield (
            f"{level.title():<9}{spoken.comments:>10,}{_percent(spoken.speaks_on):>11}"
            f"{_percent(spoken.right_when_speaking):>8}{_percent(spoken.caught):>8}{needed:>12.2f}"
        )
    yield f"\n{_LEGEND}"
    if summary.questions < ENOUGH_QUESTIONS:
        yield f"Too few known duplicates to trust Right and Caught: it takes about {ENOUGH_QUESTIONS}."
    yield from _cases(store, summary.repository, "Recent hits", summary.hits)
    yield from _cases(store, summary.repository, "Recent misses", summary.misses)
    yield f"\n{_advice(summary)}\n{_CAVEAT}"


def _advice(summary: Summary) -> str:
    links, answer = summary.recommended_threshold, summary.recommended_answer_threshold
    share = next(each.bot.speaks_on for each in summary.settings if each.threshold == links)
    outcome = f"The bot would have spoken on {_percent(share)} of issues."
    if (links, answer) == (summary.threshold, summary.answer_threshold):
        return f"Recommended: keep the thresholds at {links} and {answer}. {outcome}"
    return (
        f"Recommended: set `threshold = {links}` and `answer_threshold = {answer}` under [comment]. {outcome}"
    )


def _cases(store: Store, repository: str, heading: str, cases: Sequence[Example]) -> Iterator[str]:
    def named(number: int) -> str:
        return f"#{number} {one_line(store.require_thread(Ref(repository, number)).title)[:80]}"

    if cases:
        yield f"\n{heading}"
    for case in cases:
        yield f"  {named(case.number)}"
        yield f"    suggested ({case.confidence:.2f}) {named(case.suggested)}"
        if case.original != case.suggested:
            yield f"    first report     {named(case.original)}"


def _percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.{1 if 0 < share < 0.1 else 0}%}"
