"""The one matcher. Triage, groups and the backtest all call it, each with the moment it may know about."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np

from issuekb.config import Config
from issuekb.index import entries
from issuekb.index.build import require_model, vectors_for
from issuekb.index.catalog import Catalog
from issuekb.index.encoders import unit
from issuekb.index.postings import Indices
from issuekb.matching import candidates
from issuekb.matching.matches import Match, Ranking
from issuekb.matching.question import ERRORS_COMPARED, Question
from issuekb.matching.ranker import Pool, Ranker
from issuekb.matching.reasons import reason, see_instead
from issuekb.matching.symptoms import same_error_matches, similar_symptom
from issuekb.matching.tiers import shown, tier
from issuekb.store.derived import Derived
from issuekb.store.source import Store
from issuekb.threads import Ref, Thread, now, seconds

_SIGHTINGS = 200


class Matcher:
    """Holds each repository's index as it was when first used. Make a new one after indexing."""

    def __init__(
        self,
        store: Store,
        config: Config,
        repositories: Collection[str] | None = None,
        ranker: Ranker | None = None,
    ) -> None:
        """`repositories` are the others in which to look for the same error: all of them if not given."""
        require_model(store, config.model)
        self._store, self._config, self._derived = store, config, Derived(store)
        self._others = None if repositories is None else {name.lower() for name in repositories}
        self._ranker = ranker or Ranker.load()
        self._catalogs: dict[str, tuple[Catalog, Mapping[str, str]]] = {}
        self._ignored: dict[str, set[int]] = {}

    def match(self, report: Thread, moment: str | None = None) -> Ranking:
        """Match a report with older issues, knowing only what was written before `moment` (default: now)."""
        with self._store.atomic():
            question = self.ask(report, moment)
            ranked, by_rule = self._rank(question, with_signals=True)
            chosen = shown(ranked, by_rule, self._config.comment.threshold)
            return Ranking(*(tuple(self._describe(question, m) for m in each) for each in (ranked, chosen)))

    def replay(self, thread: Thread) -> tuple[Sequence[Match], Sequence[Match]]:
        """What `match` would have chosen from when the thread was opened, without the wording for people."""
        return self._rank(self.ask(thread.as_opened(), thread.created_at))

    def ask(self, report: Thread, moment: str | None, catalog: Catalog | None = None) -> Question:
        whole, boilerplate = self._catalog(report.repository)
        # A clock that runs behind GitHub's must not hide what is stored.
        known_until = seconds(moment) if moment else max(seconds(now()), seconds(report.created_at)) + 60
        reading = entries.read(
            replace(report, title_at_open=None, comments=(), duplicate_of=None), boilerplate
        )
        (packed,), _ = vectors_for(self._derived, self._config.model, [reading])
        sightings = {
            error.key: [
                each
                for each in self._derived.sightings(error.key, known_until, _SIGHTINGS)
                if each.opened < opened and self._may_match(report, each.ref)
            ]
            for error, opened in reading.facts.errors[:ERRORS_COMPARED]
        }
        vectors = unit(np.frombuffer(packed, np.int8).reshape(2, -1))
        return Question.ask(catalog or whole, reading, vectors, known_until, sightings)

    def pool(self, question: Question) -> Pool | None:
        rows: Indices = candidates.pool(question)
        report = question.reading.thread
        ignored = self._ignored_in(report.repository)
        rows = rows[
            [n != report.number and n not in ignored for n in question.catalog.numbers[rows].tolist()]
        ]
        return Pool.measure(question, rows) if len(rows) else None

    def _rank(self, question: Question, *, with_signals: bool = False) -> tuple[list[Match], list[Match]]:
        """The ranker's leaders, and the matches that only a rule vouches for."""
        by_error = same_error_matches(question, self._derived)
        floors = {each.ref: each.confidence for each in by_error if each.tier == "likely"}
        by_rule = [each for each in by_error if each.ref not in floors]
        ranked = []
        if pool := self.pool(question):
            leaders, grounds = self._ranker.leaders(pool)
            by_rule += similar_symptom(question, int(pool.rows[leaders[0]]))
            for leader, learned in zip(leaders, self._ranker.confidences(grounds).tolist(), strict=True):
                ref = question.catalog.ref(pool.rows[leader])
                confidence = round(max(learned, floors.get(ref, 0)), 3)
                level = tier(confidence, bool(pool.features["terraform.other_resource"][leader]))
                signals = self._ranker.signals(pool, leader) if with_signals else ()
                ranked.append(Match(ref, confidence, level, signals=signals))
        return ranked, by_rule

    def _describe(self, question: Question, match: Match) -> Match:
        thread = self._store.require_thread(match.ref)
        return replace(
            match,
            reason=reason(question, self._derived, thread),
            see_instead=see_instead(self._store, self._config.curation, thread, question),
        )

    def _catalog(self, repository: str) -> tuple[Catalog, Mapping[str, str]]:
        if repository not in self._catalogs:
            stored = self._store.repository(repository)
            name = stored.name if stored else repository
            self._catalogs[repository] = Catalog(self._derived, name), self._derived.boilerplate(name)
        return self._catalogs[repository]

    def _may_match(self, report: Thread, ref: Ref) -> bool:
        name = ref.repository.lower()
        consulted = self._others is None or name in self._others or name == report.repository.lower()
        return consulted and ref != report.ref and ref.number not in self._ignored_in(ref.repository)

    def _ignored_in(self, repository: str) -> set[int]:
        if repository not in self._ignored:
            self._ignored[repository] = self._derived.ignored(repository, self._config.curation)
        return self._ignored[repository]
