"""What the comment, the FAQ and the terminal say in the same words."""

from issuekb.answers.records import Advice, AnswerKind, Caution, LinkReason, VerdictKind

CAUTIONS: dict[Caution, str] = {
    "state": "This edits Terraform state. Back it up first.",
    "destroy": "This can delete data, or destroy or replace resources.",
    "safety": "This switches off a safety check.",
}
VERDICTS: dict[VerdictKind, str] = {
    # It also stands over "please open a support ticket", which blames nobody.
    "upstream": "A matter for upstream",
    "by-design": "By design",
    "tracked-elsewhere": "Tracked elsewhere",
}

KINDS: dict[AnswerKind, str] = {
    "workaround": "Workaround",
    "solution": "Solution",
    "explanation": "Explanation",
    "fixed": "Release note",
}

NOT_QUOTED: dict[LinkReason, str] = {
    "links-only": "",
    "unconfirmed-risk": "Steps of this kind are not repeated here, so read them with care.",
    "too-long": "It is too long to repeat here.",
    "secret": "It may hold a secret, so it is not repeated here.",
}


def backing(advice: Advice) -> list[str]:
    """Who stands behind it, and who does not."""
    endorsed = (advice.endorsed or advice.pinned) and not advice.by_maintainer
    phrases = [
        "endorsed by a maintainer" if endorsed else "",
        f"confirmed by {_people(advice.confirmations)}" if advice.confirmations else "",
        f"though {_people(advice.failures)} said that it did not work" if advice.failures else "",
    ]
    return list(filter(None, phrases))


def _people(count: int) -> str:
    return f"{count} {'person' if count == 1 else 'people'}"
