"""Finds the entries of the curation that do nothing, or not what they seem to. Each fault is a sentence."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations

from issuekb import limits
from issuekb.config import CommentRef, Config, Curation
from issuekb.config.settings import Entry, entries, issues_of
from issuekb.failure import IssuekbError
from issuekb.store.source import Store
from issuekb.threads import Ref, Thread

_REST_OF_A_COMMENT = 10_000
"""The characters that a fix, a pinned quote and related issues may take beside an official answer."""


def faults(store: Store, curation: Curation) -> list[str]:
    """Those that are quick enough to find whenever the curation is used."""
    return list(dict.fromkeys([*entry_faults(store, curation, curation), *clashes(curation)]))


def all_faults(store: Store, config: Config) -> list[str]:
    slow = slow_faults(store, config.curation, config)
    return [*faults(store, config.curation), *slow, *rival_answers(store, config)]


def slow_faults(store: Store, checked: Curation, config: Config) -> list[str]:
    """Of the entries of `checked`. These read many threads, which is too slow to do on every search."""
    return [
        *_idle_pins(store, checked, config.curation),
        *_long_answers(checked, config),
        *_common_triggers(store, checked, config),
    ]


def entry_faults(store: Store, checked: Curation, curation: Curation) -> Iterator[str]:
    """Of each entry of `checked` by itself, under the whole `curation`."""
    numbers = cache(lambda repository: frozenset(store.numbers(repository)))
    for key, entry in entries(checked):
        refs = issues_of(entry)
        absent = [ref for ref in refs if ref.number not in numbers(ref.repository)]
        if key == "ignore_issues":
            # It may name what is not stored: a deleted issue, a pull request, another tracker's issue.
            absent = [ref for ref in absent if ref.number > max(numbers(ref.repository), default=ref.number)]
        if absent:
            yield from (_absent(store, key, entry, ref) for ref in absent)
        elif isinstance(entry, CommentRef):
            yield from _post_faults(store, key, entry, curation)
        elif key == "merge" and len({ref.repository.lower() for ref in refs}) > 1:
            yield f"`merge` joins {_listed(refs)}, but a group lies within one repository."


def clashes(curation: Curation) -> Iterator[str]:
    """Entries that undo each other. The config's loader refuses only those that do so directly."""
    from issuekb.matching.relations import joined_by

    places = {ref: place for place, ref in enumerate({ref for refs in curation.merge for ref in refs})}
    joined = joined_by((places[refs[0]], places[other]) for refs in curation.merge for other in refs[1:])
    for key, lists in (("split", curation.split), ("related", curation.related)):
        for refs in lists:
            for one, other in combinations((ref for ref in refs if ref in places), 2):
                if places[other] in joined[places[one]]:
                    yield f"`merge` joins {one} and {other} through other issues, but `{key}` parts them."
    for key, entry in entries(Curation(pin=curation.pin, answers=curation.answers, merge=curation.merge)):
        for ref in issues_of(entry):
            if ref in curation.ignore_issues:
                yield f"`{key}` names {ref}, which `ignore_issues` leaves out."


def _idle_pins(store: Store, checked: Curation, curation: Curation) -> Iterator[str]:
    from issuekb.comments.posts import comment_posts
    from issuekb.comments.quotes import quote_of

    for pin in checked.pin:
        thread = store.thread(pin.issue)
        if thread is None or not _has(thread, pin.comment_id):
            continue
        if thread.ref not in curation.ignore_issues and curation.ignores(thread):
            yield f"`pin` names {pin.issue}, which `ignore_labels` leaves out."
        elif pin.comment_id and not any(
            each.comment_id == pin.comment_id and quote_of(each.blocks).text
            for each in comment_posts(thread, curation)
        ):
            yield (
                f"`pin` names {pin}, which is never offered: it is a bot's, is hidden on GitHub, "
                "or has no words of its own."
            )


def _common_triggers(store: Store, checked: Curation, config: Config) -> Iterator[str]:
    """Triage would refuse these too, but only once a report has one."""
    from issuekb.matching.triggers import Triggers

    triggers = Triggers(store, config)
    for answer in checked.answers:
        for trigger in answer.triggers:
            try:
                triggers.refuse_if_common(answer, trigger)
            except IssuekbError as error:
                yield str(error)


def _long_answers(checked: Curation, config: Config) -> Iterator[str]:
    framing = len(config.comment.opening or "") + len(config.comment.closing or "")
    longest = limits.COMMENT_CHARACTERS - _REST_OF_A_COMMENT - framing
    for each in checked.answers:
        if len(each.text) > longest:
            yield (
                f"The answer for {each.issue} has {len(each.text):,} characters, and a comment on GitHub has "
                f"room for {longest:,}. Shorten it, or link to the rest."
            )


def rival_answers(store: Store, config: Config) -> Iterator[str]:
    from issuekb.matching.groups import Grouping

    grouping = Grouping(store, config)
    first: dict[str, Ref] = {}
    for ref in (each.issue for each in config.curation.answers if each.text):
        if (other := first.setdefault(grouping.of(ref).id.lower(), ref)) != ref:
            yield f"{other} and {ref} are in one group, and each has an answer. Keep one, or split them."


def _absent(store: Store, key: str, entry: Entry, ref: Ref) -> str:
    if store.repository(ref.repository) is None:
        return f"The curation names {ref.repository}, which is not in the database."
    is_bare = isinstance(entry, CommentRef) and entry.comment_id is None
    if is_bare and (holder := store.issue_with_comment(ref.repository, ref.number)):
        meant = CommentRef(holder, ref.number)
        return f'`{key}` has {ref.number} for an issue, but that is a comment. Write "{meant}".'
    return f"`{key}` names {ref}, which is not in the database. Check the number, or run `issuekb sync`."


def _post_faults(store: Store, key: str, post: CommentRef, curation: Curation) -> Iterator[str]:
    thread = store.require_thread(post.issue)
    if post.comment_id is None:
        from issuekb.comments.posts import body_post

        # A maintainer's own issue may be an announcement, all of which is the answer.
        if not (body_post(thread, curation) or (key == "pin" and curation.is_maintainer(thread.author))):
            other = (
                "`ignore_issues` leaves a whole issue out"
                if key == "hide"
                else "`answers` takes your own text"
            )
            yield (
                f"`{key}` names the issue {post.issue}, whose own text holds no workaround. "
                f'For a comment, write "{post.issue}#issuecomment-ID" or its URL; {other}.'
            )
    elif not _has(thread, post.comment_id):
        holder = store.issue_with_comment(thread.repository, post.comment_id)
        advice = f"It is on {holder}." if holder else "Check the id, or run `issuekb sync`."
        yield f"`{key}` names the comment {post.comment_id}, which {post.issue} does not have. {advice}"


def _has(thread: Thread, comment_id: int | None) -> bool:
    return comment_id is None or any(each.id == comment_id for each in thread.comments)


def _listed(refs: tuple[Ref, ...]) -> str:
    return " and ".join(map(str, refs))
