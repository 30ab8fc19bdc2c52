"""What can be known of a candidate besides the ranker's confidence. `decision.py` says what each is worth."""

from enum import StrEnum


class Evidence(StrEnum):
    """The values are stored and printed, so they stay as they are."""

    DECIDED_SAME = "decided-same"
    DECIDED_RELATED = "decided-related"
    DECIDED_DIFFERENT = "decided-different"
    """A maintainer's word on this very pair: the config's `merge`, `related` or `split`."""

    TRIGGER = "trigger"
    """The report has a trigger of the candidate's official answer."""
    SAME_ERROR = "same-error-and-resource"
    """A telling error on the same resource or provider block, in the same function, or with no other."""
    SAME_CHANGE = "same-change-and-resource"
    """A plan changes the same attributes of the same resource, in the same way."""
    NEAR_COPY = "near-copy"
    """Nearly the same title and the same words."""

    ERROR_ELSEWHERE = "same-error-elsewhere"
    """A distinctive error, on another resource or in another repository."""
    SIMILAR_SYMPTOM = "similar-symptom"
    """Part of an error, a common one on the same resource or release, or the same complaint."""

    OTHER_RESOURCE = "other-resource"
    OTHER_SUBJECT = "other-subject"
    """They name different flags, rule codes, attributes, error codes or packages."""
    OTHER_ERROR = "other-error"
    """Both are a provider's reports with an error, or both are crashes, and they are not the same."""
    OTHER_SYMPTOM = "other-symptom"
    """One is a hang, say, and the other a plan that is never empty."""
    ONLY_WORDS = "only-words"
    """Crashes or a provider's reports, which read alike anyway, with no error or attribute in common."""
    OTHER_INTENT = "other-intent"
    """One reports a bug and the other asks for a feature."""
    SAYS_LITTLE = "says-little"
    """The report has hardly a word, and all such reports are alike."""
    FOLLOW_UP = "follow-up"
    """The report says that it follows the candidate, or was split from it."""
    NAMED = "named"
    """The report links the candidate, so its writer has seen it."""
    NOTHING_NEW = "nothing-new"
    """The report links the candidate, and there is no answer to tell its writer of."""

    JUDGED_SAME = "judged-same"
    JUDGED_ANSWER = "judged-answer"
    """Another problem, with a comment that gives the reporter what they need."""
    JUDGED_USEFUL = "judged-useful"
    JUDGED_NOISE = "judged-noise"
    NOT_JUDGED = "not-judged"
    """The judge read better candidates, and not this one."""


class LineEvidence(StrEnum):
    """The same for a line of a changelog or an upgrade guide, which is about the report's resource."""

    REJECTED_NAME = "rejected-name"
    """The report's error says that a name is unknown, and the line removes or adds it."""
    SAME_NAME = "same-name"
    """The line names what the report's title, error or plan does."""
    SPELT_OUT = "spelt-out"
    """The report asks for that name, or tells of it, in other words."""
    SAME_WORDS = "same-words"
    NAMED_IN_PASSING = "named-in-passing"
    SAME_SYMPTOM = "same-symptom"

    JUDGED_SAME = "judged-same"
    JUDGED_NOISE = "judged-noise"
    """Or the judge read other lines, and not this one."""

    NO_VERSION = "no-version"
    """The reporter may have the fix already."""
    NO_UPGRADE = "no-upgrade"
    """Nothing says that the trouble began with an upgrade."""

    OTHER_VERSION = "other-version"
    """The reporter has the fix or the feature already, or has not reached the removal."""
    OTHER_BLOCK = "other-block"
    OTHER_VALUE = "other-value"
    OTHER_SYMPTOM = "other-symptom"
    UNDONE = "undone"
    """A later release reverted it, restored what it removed, or removed what it added."""
