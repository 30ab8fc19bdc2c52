"""What a maintainer's decisions on pairs say of the thresholds, in words."""

from collections.abc import Iterator

from issuekb.config import Thresholds
from issuekb.review.calibration import Calibration, Estimate, Rightness

_AIM = 0.8
"""Both a link and an answer should be right four times in five."""

_LEGEND = """\
Each band's decisions stand for its undecided pairs. Marked duplicates count as the same,
and a rule's pairs count at every threshold. A dash means too few decisions in some band.
In brackets is a 90% range. It allows for chance, but not for what you skipped, nor for
the review asking only about open issues, the recent first."""


def calibration_lines(found: Calibration, thresholds: Thresholds) -> Iterator[str]:
    if found.needed:
        so_far = f"So far: {found.decided:,} of {found.decided + found.needed:,}."
        yield f"\nTo learn how right each threshold is, decide on pairs in `issuekb review`. {so_far}"
    if found.answers is None:
        return
    yield f"\nYour decisions on {found.decided:,} pairs of an issue and its best match"
    yield "Confidence      Pairs  Marked  Decided    Same  Related  Different"
    for band in found.bands:
        if band.pairs:
            yield (
                f"{band.name:<13}{band.pairs:>8,}{band.marked:>8,}{band.decided:>9,}"
                f"{band.same:>8,}{band.related:>9,}{band.different:>11,}"
            )
    yield f"\n{'Threshold':<16}{'Pairs':>5}{'Decided':>9}{'The same problem':>20}{'Worth a link':>20}"
    for each in found.links:
        yield _row(f"{each.threshold:.2f}", each) + "  <- yours" * (each.threshold == thresholds.links)
    yield _row(f"Answers, {found.answers.threshold:.2f}", found.answers)
    yield f"\n{_LEGEND}"
    yours = next(each for each in found.links if each.threshold == thresholds.links)
    yield _judgement("links are worth a click", yours.worth_a_link, "threshold")
    if found.answers.pairs:
        yield _judgement("answers are about the same problem", found.answers.same, "answer_threshold")


def _row(name: str, row: Rightness) -> str:
    return f"{name:<16}{row.pairs:>5,}{row.decided:>9,}{_figure(row.same):>20}{_figure(row.worth_a_link):>20}"


def _figure(found: Estimate | None) -> str:
    return f"{found.share:.0%} ({100 * found.low:.0f} to {100 * found.high:.0f})" if found else "-"


def _judgement(claim: str, found: Estimate | None, key: str) -> str:
    if found and found.low >= _AIM:
        return f"At your `{key}`, four in five {claim}, or more."
    if found and found.high < _AIM:
        return f"At your `{key}`, fewer than four in five {claim}. Consider raising it."
    return f"It takes more decisions to tell whether four in five {claim}."
