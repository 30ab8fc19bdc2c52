"""The maintainer's clean-up list: open issues that are probably duplicates or already fixed."""

from dataclasses import replace

from issuekb.answers.answer import Answerer
from issuekb.answers.fixes.finder import FixFinder
from issuekb.answers.fixes.group import fix_finder
from issuekb.answers.fixes.upgrade import upgrade_advice
from issuekb.answers.posts import comment_posts
from issuekb.config import Config, Curation
from issuekb.matching.groups import Grouping
from issuekb.progress import Progress, silent
from issuekb.reading.terraform.facts import terraform_facts
from issuekb.service.closing.records import Closable as Closable
from issuekb.store.search import Filters, SearchIndex
from issuekb.store.source import Store
from issuekb.threads import Ref, Thread

_PROBABLY = 0.5
"""Lower than a comment needs, because a maintainer reads each entry before acting on it."""


def closables(
    store: Store, config: Config, grouping: Grouping, repository: str, progress: Progress = silent
) -> list[Closable]:
    """The surest first: those that are fixed, then duplicates by confidence."""
    answerer = Answerer(store, config)
    finder = fix_finder(store, config, repository)
    still_open = SearchIndex(store).passing(Filters(repository, "open"), config.curation)
    found = []
    for done, (_, _, number) in enumerate(still_open, 1):
        progress(f"Reading the open issues of {repository}", done, len(still_open))
        thread = store.require_thread(Ref(repository, number))
        # Someone who reopened an issue has already decided against closing it.
        if thread.state_reason == "reopened":
            continue
        ref, confidence = _original(grouping, config, thread.ref)
        original = store.thread(ref) if ref else None
        if original and config.curation.ignores(original):
            original, confidence = None, None
        fix = None
        if original or _may_be_fixed(thread, finder, config.curation):
            # Only the original's fix is borrowed: a later report that was fixed may be a lookalike.
            advice = upgrade_advice(answerer.answer_threads(thread, [original] if original else []), thread)
            fix = advice if advice and advice.kind != "regression" else None
        if original or fix:
            found.append(
                Closable(
                    thread, "fixed" if fix else "duplicate", confidence or 1, (), original, confidence, fix
                )
            )
    return sorted(found, key=_doubt)


def _original(grouping: Grouping, config: Config, issue: Ref) -> tuple[Ref | None, float | None]:
    group = grouping.of(issue)
    match, confidence = grouping.probable_original(issue) or (issue, 0.0)
    is_confident = match != issue and confidence >= min(_PROBABLY, config.comment.thresholds.answer)
    if group.canonical != issue.number:
        by_match = is_confident and match.number in group.issues
        return Ref(issue.repository, group.canonical), confidence if by_match else None
    is_split = any(issue in apart and match in apart for apart in config.curation.split)
    return (match, confidence) if is_confident and len(group.issues) == 1 and not is_split else (None, None)


def _may_be_fixed(thread: Thread, finder: FixFinder, curation: Curation) -> bool:
    """Spares most issues a whole answer. Maintainers name a fix; other people can only dispute it."""
    claims = tuple(
        each
        for each in thread.comments
        if curation.is_maintainer(each.author) and any(map(str.isdigit, each.body))
    )
    posts = comment_posts(replace(thread, comments=claims), curation)
    status = finder.status(thread, posts, terraform_facts(thread.title, thread.body), None)
    return bool(status.fixed_in or status.possibly_fixed_in)


def _doubt(closable: Closable) -> tuple[bool, bool, float, int]:
    is_fixed = bool(closable.fix and closable.fix.certain)
    return not is_fixed, not closable.original, -(closable.confidence or 0), closable.thread.number
