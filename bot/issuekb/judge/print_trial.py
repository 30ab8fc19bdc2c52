"""A trial of the judge, in words for a maintainer."""

from collections.abc import Iterator

from issuekb.judge.trial import Conclusion, Trial
from issuekb.replay.backtest import ENOUGH_QUESTIONS

_CONCLUSIONS: dict[Conclusion, str] = {
    "unreliable": "Do not rely on this judge: too many requests failed, as the warnings say.",
    "too-eager": "Do not use this model: it calls too many issues known, so it would post wrong answers.",
    "too-few": f"Too few known duplicates to tell: it takes {ENOUGH_QUESTIONS}, in a sample of twice that.",
    "wrong": "Do not use this model: too many of its answers name another issue than the original.",
    "no-gain": "This model catches no more than issuekb does without it.",
    "gains": "This model catches more. Marks cannot vouch for the rest: read some in `issuekb preview`.",
}


def trial_lines(trial: Trial) -> Iterator[str]:
    before, after = trial.without_judge, trial.with_judge
    issues = trial.questions + trial.others
    yield f"{trial.repository}: {issues:,} issues, each replayed as it was when opened."
    yield f"\n{'':<44}{'Without':>8}{'With':>8}  {trial.model}"
    yield f"Of {trial.questions:,} known duplicates"
    yield _row("the comment shows the original", before.caught, after.caught, trial.questions)
    yield _row("it is an answer", before.answered, after.answered, trial.questions)
    yield _row(
        "it is an answer, from the original",
        before.answered_with_original,
        after.answered_with_original,
        trial.questions,
    )
    yield f"Of {trial.others:,} other issues"
    yield _row("there is a comment", before.others_commented, after.others_commented, trial.others)
    yield _row("it is an answer", before.others_answered, after.others_answered, trial.others)
    each = f" Tokens for each: {trial.tokens // trial.requests:,}." if trial.tokens else ""
    yield f"\nRequests: {trial.requests:,}, of which {trial.failures:,} failed.{each}"
    yield _CONCLUSIONS[trial.conclusion]


def _row(words: str, without_judge: int, with_judge: int, issues: int) -> str:
    shares = (f"{count / issues:.0%}" if issues else "-" for count in (without_judge, with_judge))
    return f"  {words:<42}" + "".join(f"{each:>8}" for each in shares)
