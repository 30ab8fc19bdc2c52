"""What an entry shows of its home issue: a few lines that say what is wrong, and the error."""

import re
from collections import Counter
from collections.abc import Container

from issuekb.config import CommentRef
from issuekb.problems.members import Member
from issuekb.problems.records import Answer
from issuekb.reading.blocks import CUT
from issuekb.reading.cautions import cautions, runs_download
from issuekb.reading.errors.ownership import reported_errors
from issuekb.reading.errors.signatures import Signature
from issuekb.reading.labels import intent_of
from issuekb.reading.secrets import mask_secrets, may_hold_secret
from issuekb.reading.statement import code_spans, statement, without_home_paths
from issuekb.threads import Ref, Thread

_MOST_ERRORS = 2
_MOST_REPORTS_FOR_A_LONE_ERROR = 3
"""If more people reported a problem and only one met the error, it is not the problem's."""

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


def problem_in(report: Member, boilerplate: Container[str]) -> str:
    """Markdown, or nothing. A reporter's words come with no caution, so they stop before a risky step."""
    if CommentRef(report.thread.ref, None) in report.curation.hide:
        return ""
    kept: list[str] = []
    for block in statement(report.thread.body, boilerplate):
        text = without_home_paths(mask_secrets(block.markdown))
        steps = _PLAN_SUMMARY.sub("", text) if "`" in text or block.kind == "list" else ""
        if runs_download(text) or (steps and cautions(steps)) or may_hold_secret(text):
            kept += [CUT.text] if kept else []
            break
        kept.append(text)
    return "\n\n".join(kept)


def serves(problem: str, home: Thread, answer: Answer) -> bool:
    """False if the answer names code of the report that the page would not show."""
    quote = answer.lead.quote if answer.lead and answer.lead.issue == home.ref else None
    shown = " ".join([home.title, problem, *answer.errors])
    return all(each in shown or each not in home.body for each in code_spans(quote or ""))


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
        first.setdefault(_cause(each), without_home_paths(mask_secrets(_TRAILER.sub("", each.text))))
    return tuple(dict.fromkeys(first.values()))[:_MOST_ERRORS]


def _cause(error: Signature) -> str:
    return f"{error.fingerprint} {error.attribute}"
