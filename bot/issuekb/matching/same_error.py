"""How far two errors agree. A key that is equal is only the plainest case."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum

from issuekb.index.profiles import Error, Profile
from issuekb.matching.report import Report

_FRAGMENT_WORDS = 5
"""This many of a cause's words in a row are a quotation, and no coincidence."""
_SHORTEST_QUOTED = 3
_SHORTEST_PIECE = 12
"""Letters. A service's code alone is about this long."""
_OPENING_WORDS = 10
"""People who quote an error in a sentence stop after about this many."""


class Agreement(IntEnum):
    NONE = 0
    PART = 1
    """One is a piece of the other, or the same cause stopped different work."""
    SAME = 2


@dataclass(frozen=True)
class SharedError:
    own: Error | None
    """None where the report only has its words in a sentence or in the title."""
    theirs: Error | None
    agreement: Agreement

    @property
    def error(self) -> Error:
        error = self.own or self.theirs
        assert error is not None, "one of the two has it in full"
        return error


def agreement(own: Error, theirs: Error) -> Agreement:
    ours, other = own.signature, theirs.signature
    if ours.attribute and other.attribute and ours.attribute != other.attribute:
        return Agreement.NONE
    if name_other_packages([own], [theirs]):
        return Agreement.NONE
    if ours.key.replace(" ", "") == other.key.replace(" ", ""):
        return Agreement.SAME
    if ours.frames and other.frames:
        return Agreement.NONE
    if ours.fingerprint == other.fingerprint:
        return Agreement.SAME if _is_same_work(own, theirs) else Agreement.PART
    short, long = sorted((own, theirs), key=lambda each: len(each.signature.fingerprint))
    piece = short.signature.fingerprint
    is_cut_short = len(piece) >= _SHORTEST_PIECE and long.signature.fingerprint.startswith(piece)
    is_quoted = not short.is_generic and len(short.cause) >= _SHORTEST_QUOTED
    is_inside = is_quoted and piece in long.signature.key.replace(" ", "")
    return Agreement.PART if is_cut_short or is_inside else Agreement.NONE


def name_other_packages(own: Iterable[Error], theirs: Iterable[Error]) -> bool:
    """Whether each names one that the other does not. Both may name the installer, or a common parent."""
    ours, other = ({name for each in side for name in each.signature.packages} for side in (own, theirs))
    return bool(ours - other and other - ours)


def _is_same_work(own: Error, theirs: Error) -> bool:
    if own.signature.attribute or not (own.things and theirs.things):
        return True
    # A cause such as a timeout can stop anything. Otherwise "Target Group" is "ELBv2 Target Group".
    is_telling = not own.is_generic and not own.signature.is_stock
    return is_telling and (own.things <= theirs.things or theirs.things <= own.things)


def shared_error(report: Report, candidate: Profile) -> SharedError | None:
    """The error on which they agree most."""
    known = report.known_errors(candidate)
    pairs = [SharedError(own, theirs, agreement(own, theirs)) for own in report.errors for theirs in known]
    best = max(pairs, key=lambda each: (each.agreement, not each.error.is_generic), default=None)
    if best and best.agreement:
        return best
    # One that has a telling error of its own has said what it is about.
    if all(each.is_generic for each in report.errors):
        for theirs in known:
            if _is_quoted(theirs, report.profile.headline, report.wording):
                return SharedError(None, theirs, Agreement.PART)
    if all(each.is_generic for each in known):
        for own in report.errors:
            if _is_quoted(own, candidate.headline, candidate.headline):
                return SharedError(own, None, Agreement.PART)
    return None


def _is_quoted(error: Error, title: str, text: str) -> bool:
    """`title` and `text` are normalised as a key is."""
    cause = error.cause
    if error.is_generic or error.signature.frames or len(cause) < _SHORTEST_QUOTED:
        return False
    if f" {' '.join(cause[:_OPENING_WORDS])} " in f" {text} ":
        return True
    # Every fault of its kind has the words of a stock message. Only the attribute is this one's.
    attribute = (error.signature.attribute or "").rpartition(".")[2].lower()
    if error.signature.is_stock and (not attribute or attribute not in title.split()):
        return False
    runs = (cause[start : start + _FRAGMENT_WORDS] for start in range(len(cause) - _FRAGMENT_WORDS + 1))
    return any(f" {' '.join(run)} " in f" {title} " for run in runs)
