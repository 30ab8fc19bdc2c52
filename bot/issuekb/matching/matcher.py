"""The one matcher. Triage, groups and the backtest all call it, each with the moment it may know about."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial

import numpy as np

from issuekb.config import Config, Thresholds
from issuekb.index import entries
from issuekb.index.build import require_model, vectors_for
from issuekb.index.catalog import Catalog
from issuekb.index.encoders import unit
from issuekb.index.postings import Indices
from issuekb.index.profiles import Profile
from issuekb.matching import candidates, error_rules, rules
from issuekb.matching.decision import decide, level
from issuekb.matching.evidence import Evidence
from issuekb.matching.leaning import decided_matches, leaning
from issuekb.matching.matches import Match, Ranking
from issuekb.matching.ranker import LEADERS, Pool, Ranker
from issuekb.matching.reasons import reason, see_instead
from issuekb.matching.report import ERRORS_COMPARED, Report, is_about_terraform
from issuekb.matching.triggers import Triggers
from issuekb.store.derived import Derived
from issuekb.store.source import Store
from issuekb.threads import Ref, Thread, now, seconds

_SIGHTINGS = 200
_CACHED_PROFILES = 2000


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
        self._triggers = Triggers(store, config)
        self._catalogs: dict[str, tuple[Catalog, Mapping[str, str]]] = {}
        self._ignored: dict[str, set[int]] = {}
        self._decided = cache(partial(decided_matches, store, config.curation))
        self._profile_of = lru_cache(_CACHED_PROFILES)(self._profile)

    def match(self, thread: Thread, moment: str | None = None) -> Ranking:
        """Match a report with older issues, knowing only what was written before `moment` (default: now)."""
        with self._store.atomic():
            report = self.read(thread, moment)
            return self.ranking(report, self.weigh(report, with_signals=True))

    def ranking(self, report: Report, weighed: Sequence[Match], *, explained: bool = True) -> Ranking:
        """What the thresholds make of the candidates. Unless `explained`, only those shown get a reason."""
        decision = decide(weighed, self._config.comment.thresholds)
        worded = {each.ref: each for each in decision.shown}
        ranked = [worded.get(each.ref, each) for each in leaders(weighed, report.reading.thread.repository)]
        wanted = {each.ref: each for each in (*(ranked if explained else ()), *decision.shown)}
        described = {ref: self.describe(report, each) for ref, each in wanted.items()}
        return Ranking(
            tuple(described.get(each.ref, each) for each in ranked),
            tuple(described[each.ref] for each in decision.shown),
            decision.level,
        )

    def replay(self, thread: Thread) -> Sequence[Match]:
        """What `match` would have decided on when the thread was opened, without the wording for people."""
        return self.weigh(self.read(thread.as_opened(), thread.created_at))

    def read(self, thread: Thread, moment: str | None, catalog: Catalog | None = None) -> Report:
        whole, boilerplate = self._catalog(thread.repository)
        # A clock that runs behind GitHub's must not hide what is stored.
        known_until = seconds(moment) if moment else max(seconds(now()), seconds(thread.created_at)) + 60
        reading = entries.read(
            replace(thread, title_at_open=None, comments=(), duplicate_of=None), boilerplate
        )
        (packed,), _ = vectors_for(self._derived, self._config.model, [reading])
        sightings = {
            key: [
                each
                for each in self._derived.sightings(key, known_until, _SIGHTINGS)
                if each.opened < opened and self._may_match(thread, each.ref)
            ]
            for error, opened in reading.facts.errors[:ERRORS_COMPARED]
            # Elsewhere one cause, such as a missing file, ends too many unrelated chains.
            for key in ((error.key, error.fingerprint) if is_about_terraform(reading) else (error.key,))
        }
        vectors = unit(np.frombuffer(packed, np.int8).reshape(2, -1))
        return Report.at(catalog or whole, reading, vectors, known_until, sightings, self._profile_of)

    def pool(self, report: Report) -> Pool | None:
        rows: Indices = candidates.pool(report)
        thread = report.reading.thread
        ignored = self._ignored_in(thread.repository)
        rows = rows[[n != thread.number and n not in ignored for n in report.catalog.numbers[rows].tolist()]]
        return Pool.measure(report, rows) if len(rows) else None

    def weigh(self, report: Report, *, with_signals: bool = False) -> list[Match]:
        """The ranker's leaders and whatever a rule vouches for, each with its evidence. Best first."""
        pool = self.pool(report)
        order = self._ranker.order(pool).tolist() if pool else []
        first = [report.catalog.ref(row) for row in pool.rows[order[: rules.LOOKED_INTO]]] if pool else []
        by_rule = error_rules.shared_errors(report, first)
        triggered = [
            ref for ref in self._triggers.fired(report) if self._may_match(report.reading.thread, ref)
        ]
        for ref in triggered:
            by_rule.setdefault(ref, set()).add(Evidence.TRIGGER)
        weighed = []
        if pool:
            confidences = self._ranker.confidences(pool, self._leaning(report.reading.thread))
            found = rules.vouched_for(report, pool, order)
            for place, row in enumerate(pool.rows.tolist() if by_rule else ()):
                if evidence := by_rule.pop(report.catalog.ref(row), None):
                    found.setdefault(place, set()).update(evidence)
            # Its age may have put the likeliest candidate far down the order.
            likeliest = max(order, key=lambda place: confidences[place])
            told: dict[int, set[Evidence]] = {}
            for place in dict.fromkeys([*order[:LEADERS], likeliest, *order, *found]):
                evidence, problem = found.get(place, set()), int(pool.problem[place])
                leads = place == likeliest or place in order[:LEADERS]
                # Issues marked as duplicates of each other share one place, unless one has more to show.
                if leads or Evidence.TRIGGER in evidence or evidence - told.get(problem, set()):
                    told.setdefault(problem, set()).update(evidence)
                    weighed.append(
                        Match(
                            report.catalog.ref(pool.rows[place]),
                            round(float(confidences[place]), 3),
                            signals=self._ranker.signals(pool, place) if with_signals else (),
                            evidence=frozenset(evidence | rules.reservations(report, pool, place)),
                        )
                    )
        weighed += [Match(ref, 0.0, evidence=frozenset(evidence)) for ref, evidence in by_rule.items()]
        # The team's own answers go first, in the order of the config.
        places = {ref: place for place, ref in enumerate(triggered)}
        return sorted(weighed, key=lambda each: (places.get(each.ref, len(places)), _standing(each)))

    def describe(self, report: Report, match: Match) -> Match:
        thread = self._store.require_thread(match.ref)
        trigger = self._triggers.fired(report)[match.ref] if Evidence.TRIGGER in match.evidence else None
        return replace(
            match,
            reason=replace(reason(report, thread), trigger=trigger),
            see_instead=see_instead(self._store, self._config.curation, thread, report),
        )

    def _leaning(self, thread: Thread) -> float:
        """Only the decisions on earlier issues count, so that a replay learns nothing of its future."""
        earlier = [it for it in self._decided(thread.repository) if it.opened_at < thread.created_at]
        return leaning(earlier)

    def _profile(self, ref: Ref) -> Profile:
        return Profile.of(entries.Facts.from_json(self._derived.facts(ref) or ""))

    def _catalog(self, repository: str) -> tuple[Catalog, Mapping[str, str]]:
        if repository not in self._catalogs:
            stored = self._store.repository(repository)
            name = stored.name if stored else repository
            self._catalogs[repository] = self._store.kept(
                (Catalog, name), lambda: (Catalog(self._derived, name), self._derived.boilerplate(name))
            )
        return self._catalogs[repository]

    def _may_match(self, thread: Thread, ref: Ref) -> bool:
        name = ref.repository.lower()
        consulted = self._others is None or name in self._others or name == thread.repository.lower()
        return consulted and ref != thread.ref and ref.number not in self._ignored_in(ref.repository)

    def _ignored_in(self, repository: str) -> set[int]:
        if repository not in self._ignored:
            self._ignored[repository] = self._derived.ignored(repository, self._config.curation)
        return self._ignored[repository]


def leaders(weighed: Sequence[Match], repository: str) -> list[Match]:
    """The best of a report's own repository."""
    return [each for each in weighed if each.ref.repository.lower() == repository.lower()][:LEADERS]


def _standing(match: Match) -> tuple[bool, ...]:
    """What deserves a comment by default goes before what does not, whatever its age."""
    earned = level(match.confidence, match.evidence, Thresholds())
    is_copy, is_unlike = Evidence.NEAR_COPY in match.evidence, Evidence.OTHER_SYMPTOM in match.evidence
    return earned != "answer", not is_copy, earned == "silence", is_unlike
