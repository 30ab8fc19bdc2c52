"""Decides which release fixed an issue. Closed does not mean fixed, and merged does not mean released."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from issuekb.comments.posts import Post
from issuekb.config import Curation
from issuekb.problems.fixes.claims import ReleaseClaim, disputed, named_pulls, release_claims, word_of_fix
from issuekb.problems.fixes.records import Fix, FixEvidence, FixStatus, UnreleasedFix
from issuekb.reading.changelog import Changelog
from issuekb.reading.changelog_entries import ChangelogEntry, Release
from issuekb.reading.concern import read_concern, stems
from issuekb.reading.labels import is_request
from issuekb.reading.secrets import mask_secrets
from issuekb.reading.sentences.records import Says
from issuekb.reading.terraform.facts import TerraformFacts
from issuekb.reading.versions import Version
from issuekb.release_notes.history import History
from issuekb.release_notes.weighing import settling, weigh_entries
from issuekb.threads import Ref, Thread, seconds

_DAY = 24 * 60 * 60
_MERGE_AFTER_CLOSING = (
    7 * _DAY
)  # issues are closed for a fix under review; much later, a mention is a look back
_MOST_MENTIONS = 3  # an open issue that more pull requests name tracks a project, and no one of them ends it
_ABANDONED = 365 * _DAY  # with no entry for this long, a changelog may no longer be kept


@dataclass(frozen=True)
class FixFinder:
    """Reads the threads of one repository against its changelogs and release notes, which may be empty."""

    changelog: Changelog
    changelog_path: str
    """For a changelog that was stored without its path."""
    curation: Curation = field(default_factory=Curation)

    def status(
        self, thread: Thread, posts: Sequence[Post], facts: TerraformFacts, reported: Version | None
    ) -> FixStatus:
        declined = thread.state_reason == "not_planned"
        claims = release_claims(thread, posts, self.curation)
        fix, since = self._named_fix(thread, posts, claims, declined=declined)
        # A release that the reporter already ran did not fix what they saw.
        if fix and (fix.evidence == "maintainer" or not _already_ran(fix, reported)):
            if thread.state_reason == "reopened" or disputed(Version(fix.version), posts, since):
                return FixStatus()
            if thread.state == "open" and fix.evidence != "maintainer":
                return FixStatus(possibly_fixed_in=fix)
            return FixStatus(fixed_in=fix)
        if declined:
            return FixStatus()
        planned = self._planned(thread, posts, claims)
        if planned and thread.state_reason != "reopened" and not _already_ran(planned, reported):
            return FixStatus(planned=planned)
        if unreleased := self._unreleased(thread):
            return FixStatus(unreleased=unreleased)
        pull = next((each for each in thread.closing_pull_requests if each.is_open), None)
        if pull and thread.state == "open":
            return FixStatus(proposed=_pull_request(thread, pull.number))
        hints = [self._unvouched(thread, claims), self._mentioned(thread)]
        for hint in filter(None, hints if thread.state_reason != "reopened" else ()):
            if not _already_ran(hint, reported) and not disputed(Version(hint.version), posts, since=""):
                return FixStatus(possibly_fixed_in=hint)
        if alike := self._alike(thread, posts, facts, reported):
            return FixStatus(possibly_fixed_in=alike)
        word = word_of_fix(posts) if thread.state == "closed" and not claims else None
        return FixStatus(said_fixed=thread.comment_url(word.comment_id) if word else None)

    def _named_fix(
        self, thread: Thread, posts: Sequence[Post], claims: Sequence[ReleaseClaim], *, declined: bool
    ) -> tuple[Fix | None, str]:
        """The fix, and the time after which a complaint counts against it."""
        closed = thread.closed_at or thread.created_at
        if not declined and (listed := self._listed(thread, posts)):
            return listed, closed
        waiting = [it for number in _merged(thread) for it in self._waiting(number)]
        for claim in claims:
            # Beside a heading that has only a number, a maintainer's word says that it is out.
            is_held_up = any(it.release.planned != claim.version or _is_ahead(it.release) for it in waiting)
            is_void = is_held_up or (declined and claim.evidence == "release-bot")
            if claim.vouched and self._is_out(claim) and not is_void:
                return _claimed(thread, claim), claim.at
        milestone = None if declined or waiting else self._milestone(thread, posts)
        return (
            milestone if milestone and self.changelog.is_out(Version(milestone.version)) else None
        ), closed

    def _is_out(self, claim: ReleaseClaim) -> bool:
        """Maintainers write "fixed in 4.2.0" on merging. Only a release bot is sure to be late."""
        changelog, latest, day = self.changelog, self.changelog.latest, self.changelog.latest_date
        if claim.promised or claim.version in changelog.releases or claim.version in changelog.prereleases:
            return claim.version in changelog.releases
        if heading := changelog.planned.get(claim.version):
            return claim.evidence == "release-bot" or not _is_ahead(heading)
        if claim.evidence == "release-bot" or latest is None or claim.version <= latest:
            return True
        long_after = day is not None and seconds(claim.at) - seconds(f"{day}T00:00:00Z") > _ABANDONED
        return long_after and not _could_follow(latest, claim.version)

    def _planned(self, thread: Thread, posts: Sequence[Post], claims: Sequence[ReleaseClaim]) -> Fix | None:
        """A release that is said to hold the fix, where none is known to be out."""
        for number in (*_merged(thread), *named_pulls(thread, posts), thread.number):
            for entry in self._changes(thread, number):
                if entry.release.planned and self._waiting(number):
                    return self._fix(thread, entry, entry.release.planned)
        said = (_claimed(thread, each) for each in claims if each.vouched)
        fixes = filter(None, (*said, self._milestone(thread, posts)))
        return next((each for each in fixes if not self.changelog.is_out(Version(each.version))), None)

    def _waiting(self, number: int) -> Sequence[ChangelogEntry]:
        """The entries that cite it, if none of them is released."""
        entries = self.changelog.citing(number)
        return () if any(each.release.version for each in entries) else entries

    def _listed(self, thread: Thread, posts: Sequence[Post]) -> Fix | None:
        said = named_pulls(thread, posts)
        for numbers in (_merged(thread), list(said), [thread.number]):
            cited = {number: entries for number in numbers if (entries := self._changes(thread, number))}
            fixes = [
                replace(fix, comment_id=said.get(number))
                for number, entries in cited.items()
                if (fix := self._released(thread, entries))
            ]
            if cited:
                # A fix in several pull requests is complete only with the last of them.
                return max(fixes, key=lambda fix: Version(fix.version)) if len(fixes) == len(cited) else None
        return None

    def _changes(self, thread: Thread, number: int) -> list[ChangelogEntry]:
        """The entries for an issue or a pull request that were not taken back."""
        entries = [
            each
            for each in self.changelog.citing(number)
            if each.is_change(strictly=number == thread.number) and not each.only_explains(thread.title)
            if not self.curation.hides_line(each.whole)
        ]
        # Where the only entry is a revert, that is the fix. One after another entry undoes it.
        first = min((each.release.version for each in entries if each.release.version), default=None)
        reverts = (each.release.version for each in entries if each.topic.is_revert)
        undone = max((each for each in reverts if each and each != first), default=None)
        if undone is None:
            return entries
        return [each for each in entries if each.release.version is None or each.release.version > undone]

    def _released(
        self, thread: Thread, entries: Iterable[ChangelogEntry], evidence: FixEvidence | None = None
    ) -> Fix | None:
        by_version: dict[Version, ChangelogEntry] = {}
        for each in entries:
            if each.release.version:
                by_version.setdefault(each.release.version, each)
        if not by_version:
            return None
        versions = sorted(each for each in by_version if not each.is_prerelease) or [min(by_version)]
        newest_line = [each for each in versions if each.major == versions[-1].major]
        # A patch release that a later minor release repeats was a backport.
        main = next((each for each in newest_line if not any(each.release[2:])), newest_line[-1])
        day, releases = by_version[main].release.date, self.changelog.releases.items()
        earlier = (v for v, other in releases if day and other.date and other.date < day and v > main)
        return replace(
            self._fix(thread, by_version[main], main, evidence),
            backports=tuple(str(each) for each in versions if each < main),
            predates=tuple(map(str, earlier)),
        )

    def _fix(
        self, thread: Thread, entry: ChangelogEntry, version: Version, evidence: FixEvidence | None = None
    ) -> Fix:
        release = entry.release
        evidence = evidence or ("release-notes" if release.page else "changelog")
        return Fix(
            str(version),
            release.address(_home(thread), self.changelog_path),
            evidence,
            mask_secrets(entry.text),
            issue=thread.ref,
            known_since=release.date,
        )

    def _milestone(self, thread: Thread, posts: Sequence[Post]) -> Fix | None:
        version = Version.parse(thread.milestone or "")
        if not version or thread.state != "closed" or _is_duplicate(thread):
            return None
        closed = thread.closed_at or thread.created_at
        if any(post.by_reporter and post.created_at > closed and post.asserts(Says.FAILED) for post in posts):
            return None
        return Fix(str(version), thread.url, "milestone", issue=thread.ref)

    def _unreleased(self, thread: Thread) -> UnreleasedFix | None:
        for pull in thread.closing_pull_requests if thread.state == "closed" else ():
            latest = self.changelog.latest_date
            # Old and unlisted means that it changed nothing worth a release note, not that it is waiting.
            recent = pull.merged_at and (
                pull.merged_at[:10] >= latest if latest else not self.changelog.latest
            )
            waiting = self._waiting(pull.number) if self.changelog.citing(pull.number) else recent
            if waiting and pull.number in _merged(thread):
                return _pull_request(thread, pull.number)
        return None

    def _unvouched(self, thread: Thread, claims: Sequence[ReleaseClaim]) -> Fix | None:
        """The notice of a bot that we cannot tie to the project, where nothing known speaks against it."""
        releases = self.changelog.releases
        for claim in claims if thread.state == "closed" else ():
            if not claim.vouched and (claim.version in releases if releases else not claim.promised):
                return _claimed(thread, claim)
        return None

    def _mentioned(self, thread: Thread) -> Fix | None:
        """The last pull request that named the issue while it was open, if that is released."""
        pulls = thread.mentioning_pull_requests
        if _is_duplicate(thread) or (thread.state == "open" and len(pulls) > _MOST_MENTIONS):
            return None
        closed = seconds(thread.closed_at) if thread.state == "closed" and thread.closed_at else float("inf")
        timely = [
            (each.merged_at, each.number)
            for each in pulls
            if each.merged_at
            and each.merged_at >= thread.created_at
            and seconds(each.merged_at) - closed <= _MERGE_AFTER_CLOSING
        ]
        for _, number in sorted(timely, reverse=True):
            if entries := [each for each in self._changes(thread, number) if each.is_change()]:
                return self._released(thread, entries, "mention")
        return None

    def _alike(
        self, thread: Thread, posts: Sequence[Post], facts: TerraformFacts, reported: Version | None
    ) -> Fix | None:
        """A later entry that does not name the issue, but is about the same thing."""
        if not self.changelog.latest or not (facts.resources or is_request(thread)):
            return None
        concern = replace(read_concern(thread), version=reported)
        weighed = weigh_entries(History(self.changelog, self.curation), concern, thread.created_at)
        best = next((each for each in settling(weighed) if each.claim in ("shipped", "fixed")), None)
        if best is None:
            return None
        # Of one release's lines on one attribute, the discussion shows which is meant.
        said = stems(" ".join(post.text for post in posts))
        rivals = (
            it.entry for it in weighed if (it.name, it.entry.release) == (best.name, best.entry.release)
        )
        entry = max(rivals, key=lambda it: len(stems(it.topic.said) & said)) if best.name else best.entry
        return self._released(thread, [entry], "added-entry" if best.claim == "shipped" else "similar-entry")


def _claimed(thread: Thread, claim: ReleaseClaim) -> Fix:
    url = thread.comment_url(claim.comment_id)
    return Fix(
        str(claim.version),
        url,
        claim.evidence,
        issue=thread.ref,
        comment_id=claim.comment_id,
        sentence=claim.sentence and mask_secrets(claim.sentence),
        known_since=claim.at,
    )


def _pull_request(thread: Thread, number: int) -> UnreleasedFix:
    return UnreleasedFix(Ref(thread.repository, number), f"{_home(thread)}/pull/{number}")


def _merged(thread: Thread) -> list[int]:
    """Those too whose source does not say: a changelog's citing them shows that they were."""
    return [pull.number for pull in thread.closing_pull_requests if pull.merged_at or not pull.merge_is_known]


def _already_ran(fix: Fix, reported: Version | None) -> bool:
    return reported is not None and reported >= Version(fix.version)


def _is_duplicate(thread: Thread) -> bool:
    return thread.duplicate_of is not None or thread.state_reason == "duplicate"


def _is_ahead(release: Release) -> bool:
    return release.is_prerelease or release.is_announced


def _could_follow(latest: Version, version: Version) -> bool:
    major, minor = latest.major, latest.minor
    successors = {(major, minor, latest.micro + 1), (major, minor + 1, 0), (major + 1, 0, 0)}
    return (version.major, version.minor, version.micro) in successors


def _home(thread: Thread) -> str:
    return thread.url.rpartition("/issues/")[0] or f"https://github.com/{thread.repository}"
