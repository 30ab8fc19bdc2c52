"""Changelog entries that do not name an issue, but came later and are about the same thing."""

import re
from collections.abc import Callable, Sequence

from issuekb.comments.posts import Post
from issuekb.reading.changelog import Changelog
from issuekb.reading.changelog_entries import ChangelogEntry, Release
from issuekb.reading.terraform.facts import TerraformFacts
from issuekb.reading.tokens import FLAG
from issuekb.reading.versions import Version, product_name
from issuekb.threads import Thread

IsLater = Callable[[Release], bool]

_WORD = re.compile(r"[a-z]{3,}")
_KIND = re.compile(r"data[ _-]?source|list resource|ephemeral|\bnew (?:action|function)\b")
_IDENTIFIER = re.compile(r"`([a-z]\w{2,80})`|(?<![\w/-])([a-z][a-z0-9]*+(?:_[a-z0-9]++)++)")
_MOST_NAMES = 10  # each is one pass over the changelogs


def later_than(thread: Thread, reported: Version | None) -> IsLater:
    def is_later(release: Release) -> bool:
        if not release.version or (reported and release.version <= reported):
            return False
        return release.date >= thread.created_at[:10] if release.date else reported is not None

    return is_later


def similar_entry(
    changelog: Changelog, thread: Thread, posts: Sequence[Post], facts: TerraformFacts, is_later: IsLater
) -> ChangelogEntry | None:
    """The first later entry about the same attribute of the same resource."""
    title = set(re.findall(r"\w+", thread.title.lower()))
    resources = [name for name in facts.resources if name in title] or facts.resources[:1]
    named = _attributes(facts)
    attributes = named & title or {name for name in named if "_" in name}
    later = [
        entry
        for name in (resources if attributes else ())
        for entry in changelog.naming(name, is_later)
        if entry.names & attributes and entry.is_change()
    ]
    if not later:
        return None
    said = set(_WORD.findall(" ".join([thread.title.lower(), *(post.text.lower() for post in posts)])))
    later.sort(key=lambda entry: -len(said.intersection(_WORD.findall(entry.text.lower()))))
    return _first([entry for entry in later if "fix" in entry.section] or later)


def adding_entry(
    changelog: Changelog, thread: Thread, facts: TerraformFacts, is_later: IsLater
) -> ChangelogEntry | None:
    """The later entry that adds the resource, attribute or flag that a request asks for."""
    title = thread.title.lower()
    in_title = list(dict.fromkeys(quoted or bare for quoted, bare in _IDENTIFIER.findall(title)))
    prefix = f"{product_name(thread.repository)}_"
    resources = [name for name in in_title if name in facts.resources or name.startswith(prefix)]
    attributes = set(in_title) - set(resources)
    resources = resources[:_MOST_NAMES] or list(facts.resources[:1])
    if not resources:
        flags = FLAG.findall(title)
        return _introducing(changelog, flags[0], "", is_later) if len(flags) == 1 else None
    kind = _kind(title)
    for name in resources:
        if new := _introducing(changelog, name, kind, is_later):
            return new
    attributes = attributes or {name for name in _attributes(facts) if "_" in name}
    return _first(
        [
            entry
            for name in resources
            for entry in changelog.naming(name, is_later)
            if (entry.added - {name}) & attributes or _spelt_out(entry.added - {name}, title)
            if entry.is_change() and "fix" not in entry.section and _kind(entry.text) == kind
        ]
    )


def _introducing(changelog: Changelog, name: str, kind: str, is_later: IsLater) -> ChangelogEntry | None:
    """The entry that adds a name, if no release had it before."""
    adding = (each for each in changelog.naming(name, is_later) if name in each.added)
    if not name.startswith("--"):
        # "`acme_disk` - add support for `acme_key`" lets one resource use another, which is not new.
        prefix = name.partition("_")[0] + "_"
        adding = (each for each in adding if not any(it.startswith(prefix) for it in each.names - each.added))
    first = _first([each for each in adding if each.is_change() and _kind(each.text) == kind])
    if first is None or first.release.version is None:
        return None
    version = first.release.version
    earlier = changelog.naming(
        name, lambda release: release.version is not None and release.version < version
    )
    return None if any(_kind(each.text) == kind for each in earlier) else first


def _kind(text: str) -> str:
    """A data source and a resource often share a name. Empty for a resource."""
    found = _KIND.search(re.sub(r"`[^`]*`", "", text.lower()))
    return re.sub(r"[ _-]", "", found[0]) if found else ""


def _spelt_out(names: frozenset[str], title: str) -> bool:
    """Whether a title has "dead letter queue" for `dead_letter_queue_enabled`."""
    words = f" {' '.join(re.findall(r'[a-z0-9_]+', title))} "
    stems = (re.sub(r"^enable_|_enabled$", "", name) for name in names)
    return any(f" {stem.replace('_', ' ')} " in words for stem in stems if "_" in stem)


def _attributes(facts: TerraformFacts) -> set[str]:
    return {part for name in facts.attributes for part in name.split(".")} - set(facts.resources)


def _first(entries: Sequence[ChangelogEntry]) -> ChangelogEntry | None:
    return min(entries, key=lambda entry: entry.release.version or Version("0"), default=None)
