"""What the comment, the FAQ and the terminal say in the same words."""

from issuekb.comments.model import AnswerKind
from issuekb.problems.records import Advice, Answer, LinkReason, Status, VerdictKind
from issuekb.reading.cautions import Caution
from issuekb.reading.steps import StepKind
from issuekb.release_notes.records import ReleaseLine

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
STATUSES: dict[Status, str] = {
    "open": "Open",
    "fixed": "Fixed",
    "possibly-fixed": "Possibly fixed",
    "said-fixed": "Said to be fixed",
    "planned": "Fix planned",
    "merged": "Fix merged",
    "upstream": "Upstream",
    "by-design": "By design",
    "not-planned": "Not planned",
    "inactive": "Closed for inactivity",
    "discussion": "Moved to a discussion",
    "elsewhere": "Tracked elsewhere",
    "closed": "Closed",
}
WHY_CLOSED: dict[Status, str] = {
    "upstream": "closed as a matter for upstream",
    "by-design": "closed as intended",
    "not-planned": "closed as not planned",
    "inactive": "closed for inactivity",
    "discussion": "moved to a discussion",
}
FIX_WITHOUT_VERSION: dict[Status, str] = {"said-fixed": "said to be fixed", "merged": "a fix was merged"}
NOT_QUOTED: dict[LinkReason, str] = {
    "links-only": "",
    "not-vouched": "No maintainer has vouched for it.",
    "too-long": "It is too long to repeat here.",
    "secret": "It may hold a secret, so it is not repeated here.",
}
LINE_SOURCES = {"guide": "upgrade guide", "changelog": "changelog", "release-notes": "release notes"}
NOT_OUT = "Nothing shows that it is out yet."
SAID_FIXED = "A maintainer says that it has been fixed."

_STATUS_SENTENCES: dict[Status, str] = {
    "open": "This is known, and still open.",
    "fixed": "This is fixed in {}.",
    "possibly-fixed": "This may be fixed in {}.",
    "said-fixed": SAID_FIXED,
    "planned": "A fix is planned for {}.",
    "merged": "A fix is merged, and no release with it is known.",
    "upstream": "This is known, and was closed as a matter for upstream.",
    "by-design": "This is known, and a maintainer says that it is intended.",
    "not-planned": "This is known, and was closed as not planned.",
    "elsewhere": "This is known, and was closed in favour of another issue.",
    "closed": "This is known, and its issue is closed.",
}
_STEPS: dict[StepKind, str] = {
    "goes-through": "goes through version {}",
    "pins": "pins version {}",
    "imports-again": "imports the resource again",
    "uses": "uses {}",
    "calls": "uses the function {}",
    "sets": "sets {}",
    "unsets": "unsets {}",
    "passes": "passes {}",
    "clears-cache": "clears a cache",
    "configures": "changes the configuration",
    "involves": "involves {}",
}


def status_label(status: Status, answer: Answer) -> str:
    if fix := answer.fixed_in or answer.possibly_fixed_in:
        return f"{STATUSES[status]} in {fix.version}"
    return f"{STATUSES[status]} for {answer.planned.version}" if answer.planned else STATUSES[status]


def status_sentence(status: Status, answer: Answer) -> str:
    fix = answer.named_release
    usual = f"This is known, and was {STATUSES[status].lower()}."
    return _STATUS_SENTENCES.get(status, usual).format(fix and fix.version)


def claim(line: ReleaseLine) -> str:
    """With names in backticks. A guide's line often leaves out what it is about."""
    subject = " of ".join(f"`{each}`" for each in (line.name, line.resource) if each)
    return {
        "removed": f"{subject} was removed or renamed in {line.version}",
        "changed": f"{subject} changed in {line.version}",
        "shipped": f"Shipped in {line.version}",
        "fixed": f"Possibly fixed in {line.version}",
        "mentioned": f"{subject} in {line.version}" if line.source == "guide" else f"In {line.version}",
    }[line.claim]


def kind_of(advice: Advice) -> str:
    if not advice.is_vouched:
        return "A user’s workaround"
    return "Partial workaround" if advice.partial and advice.kind == "workaround" else KINDS[advice.kind]


def condition(answer: Answer, advice: Advice) -> str:
    """Where an upgrade may cure the problem, a workaround is only the second choice."""
    return "if you cannot upgrade" if advice.is_stopgap and answer.may_be_released else ""


def credit(advice: Advice) -> str:
    """Who stands behind a quote, and who does not."""
    phrases = [
        "from a maintainer" if advice.by_maintainer else "pinned by a maintainer" if advice.endorsed else "",
        f"confirmed by {_people(advice.confirmations)}" if advice.confirmations else "",
        _failures(advice),
    ]
    return ", ".join(filter(None, phrases))


def in_our_words(advice: Advice) -> str:
    """A user's workaround, as Markdown with no full stop. It has only their versions and identifiers."""
    said = "A user gives a workaround there"
    if step := advice.step:
        names = (" or " if step.kind == "pins" else " and ").join(f"`{each}`" for each in step.names)
        said = f"A user’s workaround there {_STEPS[step.kind].format(names)}"
    count = advice.confirmations
    worked = f"and {_people(count)} {'says' if count == 1 else 'say'} that it worked" if count else ""
    return ", ".join(filter(None, [said, worked, _failures(advice)]))


def _failures(advice: Advice) -> str:
    return f"though {_people(advice.failures)} said that it did not work" if advice.failures else ""


def _people(count: int) -> str:
    return f"{count} {'person' if count == 1 else 'people'}"
