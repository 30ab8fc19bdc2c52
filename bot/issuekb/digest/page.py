"""Gathers the digest, and writes it as Markdown. Its wording is in templates/."""

import shlex
from dataclasses import dataclass

from issuekb.config import Config
from issuekb.curation.needs import MOST_NAMED, ReportedProblem, is_curated, reported_problems
from issuekb.curation.triggers import SuggestedTrigger, suggested_trigger
from issuekb.matching.groups import Grouping
from issuekb.problems.growth import RECENT_DAYS, GroupCounts, fastest_growing, group_counts
from issuekb.reading.invisible import without_invisible
from issuekb.render import quoting
from issuekb.render.markup import web_address
from issuekb.render.templates import templates_of
from issuekb.replay.pages import LARGEST_MARKDOWN, markdown_page
from issuekb.replay.records import Preview
from issuekb.store.source import Store
from issuekb.threads import Ref, now

_FAST = 2
"""New reports in the period. One is not yet a trend."""
_MOST_GROWING = 5


@dataclass(frozen=True)
class Digest:
    repository: str
    days: int
    needing: list[ReportedProblem]
    answered: list[ReportedProblem]
    triggers: dict[Ref, SuggestedTrigger]
    """By home issue."""
    growing: list[GroupCounts]


def gather(store: Store, config: Config, repository: str, days: int) -> Digest:
    top = list(reported_problems(store, config, repository))
    needing, answered = [it for it in top if not it.is_answered], [it for it in top if it.is_answered]
    # Whoever has just pinned a comment looks for it here, however many others have a fix.
    answered = [it for n, it in enumerate(answered) if n < MOST_NAMED or is_curated(it.problem.answer)]
    triggered = {each.issue for each in config.curation.answers if each.triggers}
    triggers = {
        problem.home: trigger
        for problem in (each.problem for each in (*needing, *answered))
        if triggered.isdisjoint(each.ref for each in problem.reports)
        and (trigger := suggested_trigger(store, problem))
    }
    counts = fastest_growing(group_counts(store, Grouping(store, config), repository, days, now()))
    growing = [each for each in counts if each.recent >= _FAST][:_MOST_GROWING]
    return Digest(repository, days, needing, answered, triggers, growing)


def digest_page(digest: Digest, preview: Preview) -> str:
    """It mentions nobody, and leaves no backlink. Make the preview with `without_mentions`."""
    opening = (
        templates_of("issuekb.digest")
        .get_template("digest.md.j2")
        .render(
            digest=digest,
            recent_days=RECENT_DAYS,
            address=lambda url, number: quoting.without_backlink(
                web_address(url, Ref(digest.repository, number))
            ),
            command=_trigger_command,
        )
    )
    opening = f"{without_invisible(opening).strip()}\n\n"
    return opening + markdown_page(preview, preview.issues, LARGEST_MARKDOWN - len(opening.encode()))


def _trigger_command(home: Ref, trigger: SuggestedTrigger) -> str:
    resource = ["--resource", trigger.resource] if trigger.resource else []
    return shlex.join(["issuekb", "curate", "answer", str(home), "--trigger", trigger.phrase, *resource])
