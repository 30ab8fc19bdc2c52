"""Compares a known fix with the version that a new report names."""

from typing import Literal

from issuekb.problems.fixes.records import Fix, UpgradeAdvice
from issuekb.problems.records import Advice, Answer
from issuekb.reading.versions import Version, reported_version
from issuekb.threads import Thread


def upgrade_advice(answer: Answer, report: Thread) -> UpgradeAdvice | None:
    """None where no release is known to fix the problem, and where the answer is another repository's."""
    fix = answer.fixed_in or answer.possibly_fixed_in
    if fix is None or answer.issue.repository.lower() != report.repository.lower():
        return None
    reported = reported_version(report.report, report.repository)
    kind, version = _compare(fix, reported) if reported else ("unknown", fix.version)
    return UpgradeAdvice(kind, fix, version, str(reported) if reported else None, answer.fixed_in is not None)


def offered(answer: Answer, upgrade: UpgradeAdvice | None) -> Advice | None:
    """A workaround from before a fix is not for someone who already has the fix."""
    lead, has_fix = answer.lead, upgrade and upgrade.certain and upgrade.kind == "regression"
    return None if lead and has_fix and lead.is_stopgap and not lead.pinned else lead


def _compare(fix: Fix, reported: Version) -> tuple[Literal["upgrade", "regression", "unknown"], str]:
    main = Version.parse(fix.version)
    if main is None or reported in map(Version.parse, fix.predates):
        return "unknown", fix.version
    if reported >= main:
        return "regression", fix.version
    backports = sorted(filter(None, map(Version.parse, fix.backports)))
    for backport in backports:
        # A patch release reaches only its own minor line, unless it ends an older major one.
        depth = 2 if backport.major == main.major or any(backport.release[2:]) else 1
        if reported >= backport and reported.release[:depth] == backport.release[:depth]:
            return "regression", str(backport)
    nearest = (each for each in backports if each > reported and each.major == reported.major)
    return "upgrade", str(next(nearest, main))
