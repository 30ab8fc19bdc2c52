"""Picks the report of a group that tells the problem best, and what an entry shows of it."""

import re
from collections import Counter
from collections.abc import Container, Sequence

from issuekb.answers.cautions import cautions, runs_download
from issuekb.answers.members import Member
from issuekb.config import CommentRef
from issuekb.reading.errors.ownership import reported_errors
from issuekb.reading.errors.signatures import Signature
from issuekb.reading.secrets import mask_secrets, may_hold_secret
from issuekb.reading.statement import CUT, statement
from issuekb.reading.subject import read_subject
from issuekb.reading.terms import words
from issuekb.render.faq.entries import heading_of
from issuekb.threads import Ref, Thread

_FEWEST_TITLE_WORDS = 3
_TITLE_WORDS = range(4, 17)
_MOST_ERRORS = 2
_MOST_REPORTS_FOR_A_LONE_ERROR = 3
"""If more people reported a problem and only one met the error, it is not the problem's."""

# What makes a report the one to show. An answer was written for its own thread, so that counts most.
_WAS_ANSWERED = 3.0
_BY_A_USER = 2.0
_HAS_A_READABLE_TITLE = 1.5
_NAMES_A_SYMPTOM = 1.0
_IS_TYPICAL = 2.0
"""For a title all of whose words the group's other titles share."""

_TASK = re.compile(
    r"""^\W*(?: tracking | meta(?:bug)? | rfc | todo | wip | epic | chore | refactor | investigate | audit
             | find\ a\ way | figure\ out | clean\ ?up | release\ v?\d )\b | \btracking\ issue\b""",
    re.VERBOSE | re.IGNORECASE,
)
_PLAN_SUMMARY = re.compile(r"\d+ to destroy\b|will be destroyed$", re.MULTILINE)
_TRAILER = re.compile(
    r"""\ (?: \(?[\w.-]{1,40}@[\w.-]{1,60}[:\ ][^\s]{0,100}\s?[$\#%]   # ann@box:~/src$
            | \[[\w.-]{1,40}@[^\]]{1,100}\][$\#]                       # [ann@box src]$
            | PS\ [A-Z]:\\ | [A-Z]:\\[^\s>]{0,200}>                    # PS C:\src>, C:\src>
            | [~/][^\s]{0,100}\ ?[$%❯](?=\ |$) | [$❯➜](?=\ |$)         # ~/src $, a bare prompt
            | (?:DEBUG|TRACE)\b                                        # the log goes on
          ).*""",
    re.VERBOSE,
)


def clearest(group: Sequence[Member], answered_in: Ref | None) -> list[Member]:
    """The reports whose title can head an entry, best first."""
    titles = {each.thread.ref: set(words(each.thread.title)) for each in group}
    shared = Counter(word for title in titles.values() for word in title)

    def clarity(report: Member) -> float:
        thread, own = report.thread, titles[report.thread.ref]
        by_team = thread.author.login in report.team or report.curation.is_maintainer(thread.author)
        return (
            _WAS_ANSWERED * (thread.ref == answered_in)
            + _BY_A_USER * (not by_team)
            + _HAS_A_READABLE_TITLE * (len(heading_of(thread).split()) in _TITLE_WORDS)
            + _NAMES_A_SYMPTOM * (intent_of(thread) in ("bug", "question"))
            + _IS_TYPICAL * sum(shared[word] > 1 for word in own) / max(len(own), 1)
        )

    return sorted((each for each in group if _can_head(each.thread)), key=clarity, reverse=True)


def intent_of(thread: Thread) -> str:
    return read_subject(thread.title, thread.body, "", thread.repository).intent


def problem_in(report: Member, boilerplate: Container[str]) -> str:
    """Markdown, or nothing. A reporter's words come with no caution, so they stop before a risky step."""
    if CommentRef(report.thread.ref, None) in report.curation.hide:
        return ""
    kept: list[str] = []
    for block in statement(report.thread.body, boilerplate):
        text = mask_secrets(block.markdown)
        steps = _PLAN_SUMMARY.sub("", text) if "`" in text or block.kind == "list" else ""
        if runs_download(text) or (steps and cautions(steps)) or may_hold_secret(text):
            kept += [CUT.text] if kept else []
            break
        kept.append(text)
    return "\n\n".join(kept)


def says_the_problem(problem: str, thread: Thread) -> bool:
    """Words that have nothing of the title are small talk, unless an error stands beside them."""
    title = set(words(thread.title)) - set(words(thread.repository))
    return bool(problem) and (not title.isdisjoint(words(problem)) or bool(errors_in(thread)))


def errors_in(thread: Thread) -> tuple[Signature, ...]:
    return reported_errors(thread.title, thread.body, thread.repository)


def own_errors(shown: Thread, errors: dict[Ref, tuple[Signature, ...]]) -> tuple[str, ...]:
    """Those that several reports share, or else the shown report's. Another report's own may be an aside."""
    met = Counter(cause for found in errors.values() for cause in {_cause(each) for each in found})
    every = [*errors[shown.ref], *(each for found in errors.values() for each in found)]
    common = [each for each in every if met[_cause(each)] >= max(2, len(errors) / 3)]
    # In a request, an error is more often a failed experiment's than the point. Later errors are fallout.
    is_telling = intent_of(shown) != "request" and len(errors) <= _MOST_REPORTS_FOR_A_LONE_ERROR
    own = errors[shown.ref]
    chosen = common or (own[:1] if is_telling and len(own) <= _MOST_ERRORS else ())
    first: dict[str, str] = {}
    for each in chosen:
        first.setdefault(_cause(each), mask_secrets(_TRAILER.sub("", each.text)))
    return tuple(dict.fromkeys(first.values()))[:_MOST_ERRORS]


def _cause(error: Signature) -> str:
    return f"{error.fingerprint} {error.attribute}"


def _can_head(thread: Thread) -> bool:
    heading = heading_of(thread)
    # "Upload hangs forever" says what is wrong. "widget add package" only names a command.
    needed = _FEWEST_TITLE_WORDS + (intent_of(thread) == "unknown")
    return len(heading.split()) >= needed and not _TASK.search(heading)
