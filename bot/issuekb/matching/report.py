"""A report, read and placed at the moment that the matcher may know about."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from issuekb.index.catalog import Catalog
from issuekb.index.encoders import Floats
from issuekb.index.entries import FIRST_COMMENT, ReadThread, Terms
from issuekb.index.postings import Indices
from issuekb.index.profiles import Error, Profile
from issuekb.reading.errors.keys import plain_words
from issuekb.reading.terraform.addresses import provider_of
from issuekb.store.derived import Sighting
from issuekb.threads import Ref

Numbers = NDArray[np.float64]
Features = dict[str, Numbers]
"""For each feature, its value for every candidate."""

ERRORS_COMPARED = 4
_THEIRS_COMPARED = 6
_WORDING_CHARACTERS = 10_000


@dataclass(frozen=True)
class Report:
    catalog: Catalog
    reading: ReadThread
    vectors: Floats
    """Of the title and of the whole report."""
    older: int
    """How many of the catalog's issues came before it. Only those can match."""
    moment: int
    """Comments, links and closings from this time on are unknown."""
    terms: Terms
    counts: Numbers
    """For each term, its dampened count in the title, the report and the phrases."""
    sightings: Mapping[str, list[Sighting]]
    """For each key and fingerprint of its errors, the older issues of any repository that have it."""
    profile_of: Callable[[Ref], Profile]
    """Of a stored issue in any repository."""

    @classmethod
    def at(
        cls,
        catalog: Catalog,
        reading: ReadThread,
        vectors: Floats,
        moment: int,
        sightings: Mapping[str, list[Sighting]],
        profile_of: Callable[[Ref], Profile],
    ) -> "Report":
        own = [passage.terms for passage in reading.passages[:FIRST_COMMENT]]
        terms = np.unique(np.concatenate(own) >> 8)
        counts = np.zeros((FIRST_COMMENT, len(terms)))
        for kind, packed in enumerate(own):
            counts[kind, np.searchsorted(terms, packed >> 8)] = dampened(packed)
        older = int(np.searchsorted(catalog.opened, reading.passages[0].written))
        return cls(catalog, reading, vectors, older, moment, terms, counts, sightings, profile_of)

    @property
    def passages(self) -> int:
        return int(self.catalog.first_passage[self.older])

    @property
    def reporter(self) -> int:
        return self.reading.passages[0].author

    @cached_property
    def profile(self) -> Profile:
        return Profile.of(self.reading.facts)

    @cached_property
    def text(self) -> str:
        return f"{self.reading.thread.title}\n{self.reading.thread.body}"

    @cached_property
    def wording(self) -> str:
        """The text in the form of an error's key."""
        return plain_words(self.text[:_WORDING_CHARACTERS])

    @cached_property
    def is_about_terraform(self) -> bool:
        return is_about_terraform(self.reading)

    def known_errors(self, candidate: Profile, limit: int | None = _THEIRS_COMPARED) -> list[Error]:
        """The candidate's errors that had been written by this report's moment."""
        return [each for each in candidate.errors if each.written < self.moment][:limit]

    @cached_property
    def errors(self) -> tuple[Error, ...]:
        return self.profile.errors[:ERRORS_COMPARED]

    @cached_property
    def error_terms(self) -> list[tuple[dict[int, float], float]]:
        """For each error, the rarity of its words, and their total."""
        ids = [sorted(error.terms) for error in self.errors]
        rarities = [self.rarity(np.array(each, np.uint32)).tolist() for each in ids]
        return [(dict(zip(i, r, strict=True)), sum(r)) for i, r in zip(ids, rarities, strict=True)]

    @cached_property
    def error_rarity(self) -> dict[str, float]:
        return {key: max(1, len(self.sharing(key))) ** -0.5 for key in self.sightings}

    def sharing(self, key: str) -> Indices:
        """The catalog's older issues that have this error, newest first."""
        home = self.catalog.repository.lower()
        return self._older_rows(
            [s.ref.number for s in self.sightings[key] if s.ref.repository.lower() == home]
        )

    def frequency(self, terms: Terms) -> NDArray[np.int32]:
        return self.catalog.postings.frequency(terms, self.passages)

    def rarity(self, terms: Terms) -> Numbers:
        """Inverse document frequency among the older issues, from 0 to 1 whatever their number."""
        issues = self.older + 2
        rarity: Numbers = 1 - np.log1p(np.minimum(self.frequency(terms), self.older)) / np.log(issues)
        return rarity

    def named(self) -> Indices:
        """The older issues that the report itself refers to."""
        return self._older_rows([number for _, number, _ in self.reading.links])

    def _older_rows(self, numbers: list[int]) -> Indices:
        rows = self.catalog.rows(np.array(numbers, np.int64))
        return rows[(rows >= 0) & (rows < self.older)]


def is_about_terraform(reading: ReadThread) -> bool:
    thread = reading.thread
    is_shown = reading.facts.terraform.resources or "terraform-provider-" in thread.body
    return bool(is_shown or provider_of(thread.repository))


_DAMPENED = 1 + np.log(np.maximum(np.arange(256), 1))


def dampened(packed: Terms) -> Numbers:
    counts: Numbers = _DAMPENED[packed & 0xFF]
    return counts
