"""What can be known of a candidate besides the ranker's confidence. `decision.py` says what each is worth."""

from enum import StrEnum


class Evidence(StrEnum):
    """The values are stored and printed, so they stay as they are."""

    SAME_ERROR = "same-error-and-resource"
    """A distinctive error, on the same resource."""
    SAME_CHANGE = "same-change-and-resource"
    """A plan changes the same attributes of the same resource."""
    NEAR_COPY = "near-copy"
    """Nearly the same title and the same words."""

    ERROR_ELSEWHERE = "same-error-elsewhere"
    """A distinctive error, on another resource or in another repository."""
    SIMILAR_SYMPTOM = "similar-symptom"
    """On a provider's tracker: nearly the same error, or a common one on the same resource."""

    OTHER_RESOURCE = "other-resource"
    OTHER_SUBJECT = "other-subject"
    """They name different flags, rule codes, attributes or error codes."""
    OTHER_INTENT = "other-intent"
    """One reports a bug and the other asks for a feature."""
    SAYS_LITTLE = "says-little"
    """The report has hardly a word, and all such reports are alike."""
    FOLLOW_UP = "follow-up"
    """The report says that it follows the candidate, or was split from it."""
    NAMED = "named"
    """The report links the candidate, so its writer has seen it."""
