"""One report of a problem, read only as far as an answer needs."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from issuekb.answers.assessment import Assessed, assess
from issuekb.answers.harmless.project import Project
from issuekb.answers.posts import Post, comment_posts
from issuekb.config import Curation
from issuekb.reading.references import Redirect, redirects
from issuekb.reading.terraform.facts import TerraformFacts, terraform_facts
from issuekb.reading.versions import Version, reported_version
from issuekb.threads import Thread


@dataclass(frozen=True)
class Member:
    thread: Thread
    curation: Curation
    team: frozenset[str] = frozenset()
    stored: Sequence[Assessed] | None = None
    learned: Project | None = None

    @property
    def project(self) -> Project:
        return self.learned or Project(self.thread.repository.lower())

    @cached_property
    def assessed(self) -> Sequence[Assessed]:
        return assess(self.thread, self.curation, self.team) if self.stored is None else self.stored

    @cached_property
    def posts(self) -> list[Post]:
        return comment_posts(self.thread, self.curation, self.team)

    @cached_property
    def facts(self) -> TerraformFacts:
        return terraform_facts(self.thread.title, self.thread.body)

    @cached_property
    def version(self) -> Version | None:
        return reported_version(self.thread.report, self.thread.repository)

    @cached_property
    def redirect(self) -> Redirect | None:
        """Where it was closed in favour of."""
        marks = redirects(self.thread, self.curation) if self.thread.state == "closed" else ()
        return next(
            (each for each in reversed(marks) if each.target not in self.curation.ignore_issues), None
        )
