"""Decides which release fixed an issue. Closed does not mean fixed, and merged does not mean released."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from issuekb.answers.fixes.claims import disputed, fixing_pulls, release_claims
from issuekb.answers.posts import Post
from issuekb.answers.records import Fix, FixEvidence, UnreleasedFix
from issuekb.answers.replies import reports_failure
from issuekb.reading.changelog import Changelog, ChangelogEntry
from issuekb.reading.secrets import mask_secrets
from issuekb.reading.terraform.facts import TerraformFacts
from issuekb.reading.versions import Version
from issuekb.threads import Ref, Thread

_WORD = re.compile(r"[a-z]{3,}")
_NOT_A_FIX = re.compile(r"known|note|deprecat|breaking")
_DOCUMENTATION = re.compile(r"\W{0,3}doc(?:s|umentation)\b", re.I)


@dataclass(frozen=True)
class FixStatus:
    fixed_in: Fix | None = None
    possibly_fixed_in: Fix | None = None
    unreleased: UnreleasedFix | None = None


@dataclass(frozen=True)
class FixFinder:
    """Reads the threads of one repository against its changelog, which may be empty."""

    changelog: Changelog
    changelog_path: str

    def status(
        self, thread: Thread, posts: Sequence[Post], facts: TerraformFacts, reported: Version | None
    ) -> FixStatus:
        declined = thread.state_reason == "not_planned"
        fix, since = self._named_fix(thread, posts, declined=declined)
        if fix and (version := Version.parse(fix.version)):
            # A release that the reporter already ran did not fix what they saw.
            if reported and reported >= version and fix.evidence != "maintainer":
                fix = None
            elif thread.state_reason == "reopened" or disputed(version, posts, since):
                return FixStatus()
            elif thread.state == "open" and fix.evidence != "maintainer":
                return FixStatus(possibly_fixed_in=fix)
            else:
                return FixStatus(fixed_in=fix)
        if declined:
            return FixStatus()
        if unreleased := self._unreleased(thread):
            return FixStatus(unreleased=unreleased)
        return FixStatus(possibly_fixed_in=self._similar_entry(thread, posts, facts, reported))

    def _named_fix(self, thread: Thread, posts: Sequence[Post], *, declined: bool) -> tuple[Fix | None, str]:
        """The fix, and the time after which a complaint counts against it."""
        closed = thread.closed_at or thread.created_at
        if not declined and (listed := self._listed(thread, posts)):
            return listed, closed
        if any(
            not each.release.version for number in _merged(thread) for each in self.changelog.citing(number)
        ):
            return None, closed
        for claim in release_claims(thread, posts):
            latest = self.changelog.latest
            # Maintainers write "fixed in 4.2.0" on merging. Only a release bot is sure to be late.
            early = claim.evidence == "maintainer" and latest is not None and claim.version > latest
            out = claim.version in self.changelog.releases if claim.promised else not early
            if out and not (declined and claim.evidence == "release-bot"):
                return Fix(str(claim.version), claim.url, claim.evidence), claim.at
        return (None if declined else self._milestone(thread, posts)), closed

    def _listed(self, thread: Thread, posts: Sequence[Post]) -> Fix | None:
        for numbers in (_merged(thread), list(fixing_pulls(thread, posts)), [thread.number]):
            cited = [
                [e for e in self.changelog.citing(n) if _is_change(e, n == thread.number)] for n in numbers
            ]
            fixes = [self._released(thread, entries, "changelog") for entries in cited if entries]
            if fixes:
                # A fix in several pull requests is complete only with the last of them.
                known = [fix for fix in fixes if fix]
                return max(known, key=_order) if len(known) == len(fixes) else None
        return None

    def _released(
        self, thread: Thread, entries: Sequence[ChangelogEntry], evidence: FixEvidence
    ) -> Fix | None:
        by_version = {each.release.version: each for each in reversed(entries) if each.release.version}
        if not by_version:
            return None
        versions = sorted(by_version)
        newest_line = [each for each in versions if each.major == versions[-1].major]
        # A patch release that a later minor release repeats was a backport.
        main = next((each for each in newest_line if not any(each.release[2:])), newest_line[-1])
        entry = by_version[main]
        day = entry.release.date
        releases = self.changelog.releases.items()
        return Fix(
            version=str(main),
            url=f"{_home(thread)}/blob/HEAD/{self.changelog_path}#{entry.release.anchor}",
            evidence=evidence,
            entry=mask_secrets(entry.text),
            backports=tuple(str(each) for each in versions if each < main),
            predates=tuple(
                str(v) for v, other in releases if day and other.date and other.date < day and v > main
            ),
        )

    def _milestone(self, thread: Thread, posts: Sequence[Post]) -> Fix | None:
        version = Version.parse(thread.milestone or "")
        if (
            not version
            or thread.state != "closed"
            or thread.duplicate_of
            or thread.state_reason == "duplicate"
        ):
            return None
        if self.changelog.latest and version > self.changelog.latest:
            return None
        closed = thread.closed_at or thread.created_at
        if any(post.by_reporter and post.created_at > closed and reports_failure(post) for post in posts):
            return None
        return Fix(str(version), thread.url, "milestone")

    def _unreleased(self, thread: Thread) -> UnreleasedFix | None:
        for pull in thread.closing_pull_requests:
            entries = self.changelog.citing(pull.number)
            latest = self.changelog.latest_date
            # Old and unlisted means that it changed nothing worth a release note, not that it is waiting.
            recent = pull.merged_at and (
                pull.merged_at[:10] >= latest if latest else not self.changelog.latest
            )
            waiting = not any(each.release.version for each in entries) if entries else recent
            if pull.merged_at and waiting and thread.state == "closed":
                return UnreleasedFix(
                    Ref(thread.repository, pull.number), f"{_home(thread)}/pull/{pull.number}"
                )
        return None

    def _similar_entry(
        self, thread: Thread, posts: Sequence[Post], facts: TerraformFacts, reported: Version | None
    ) -> Fix | None:
        """The first later entry about the same attribute of the same resource."""
        title = set(re.findall(r"\w+", thread.title.lower()))
        resources = [name for name in facts.resources if name in title] or facts.resources[:1]
        named = {part for name in facts.attributes for part in name.split(".")} - set(facts.resources)
        attributes = named & title or {name for name in named if "_" in name}
        later = [
            entry
            for name in resources
            for entry in self.changelog.naming(name)
            if entry.names & attributes and _is_change(entry, True) and _is_later(entry, thread, reported)
        ]
        if not later:
            return None
        said = set(_WORD.findall(" ".join([thread.title.lower(), *(post.prose for post in posts)])))
        later.sort(key=lambda entry: -len(said.intersection(_WORD.findall(entry.text.lower()))))
        fixes = [entry for entry in later if "fix" in entry.section] or later
        first = min(entry.release.version for entry in fixes if entry.release.version)
        best = next(entry for entry in fixes if entry.release.version == first)
        return self._released(thread, [best], "similar-entry")


def _merged(thread: Thread) -> list[int]:
    return [pull.number for pull in thread.closing_pull_requests if pull.merged_at]


def _is_change(entry: ChangelogEntry, strictly: bool) -> bool:
    """False for documentation, and if `strictly` for notes, which cite issues that are still open."""
    if _DOCUMENTATION.match(entry.section) or _DOCUMENTATION.match(entry.text):
        return False
    return not (strictly and _NOT_A_FIX.search(entry.section))


def _is_later(entry: ChangelogEntry, thread: Thread, reported: Version | None) -> bool:
    version, day = entry.release.version, entry.release.date
    if not version or (reported and version <= reported):
        return False
    return day >= thread.created_at[:10] if day else reported is not None


def _order(fix: Fix) -> Version:
    return Version(fix.version)


def _home(thread: Thread) -> str:
    return thread.url.rpartition("/issues/")[0] or f"https://github.com/{thread.repository}"
