"""Keeps each thread's assessment in the store, and works it out afresh where none is current."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from zlib import crc32

from issuekb.answers import assessment
from issuekb.answers.assessment import Assessed, assess
from issuekb.answers.members import Member
from issuekb.answers.model import ANSWER_WEIGHTS, WORKAROUND_WEIGHTS, shipped_models
from issuekb.answers.network import NETWORK
from issuekb.answers.team import project_of, save_team, team_of
from issuekb.config import Curation
from issuekb.progress import Progress
from issuekb.store.assessments import Assessments
from issuekb.store.source import Store
from issuekb.threads import Ref, Thread

_BATCH = 200


def member(store: Store, curation: Curation, thread: Thread, *, is_stored: bool = True) -> Member:
    """Without `is_stored` the thread may differ from the store's copy, as at an earlier moment."""
    team = team_of(store, thread.repository)
    saved = _table(store, curation).of(thread.ref) if is_stored else None
    assessed = None if saved is None else assessment.from_json(saved)
    return Member(thread, curation, team, assessed, project_of(store, thread.repository))


def assessed_threads(store: Store, curation: Curation, repository: str) -> dict[int, list[Assessed] | None]:
    """By issue number. None for a thread that has changed since it was assessed."""
    saved = _table(store, curation).all(repository)
    return {number: None if text is None else assessment.from_json(text) for number, text in saved.items()}


def assess_new_threads(store: Store, curation: Curation, progress: Progress, deadline: float) -> bool:
    """False if the deadline, a `time.monotonic()` value, came first."""
    table = _table(store, curation)
    for name in (each.name for each in store.repositories()):
        due = [number for number, text in table.all(name).items() if text is None]
        if not due:
            continue
        save_team(store, name)
        team = team_of(store, name)
        shipped_models().network.load()
        for start in range(0, len(due), _BATCH):
            if start and time.monotonic() > deadline:
                return False
            numbers = due[start : start + _BATCH]
            threads = [store.require_thread(Ref(name, number)) for number in numbers]
            # The network leaves Python free while it runs.
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                found = pool.map(partial(assess, curation=curation, team=team), threads)
                table.save(name, dict(zip(numbers, map(assessment.to_json, found), strict=True)))
            progress(f"Finding answers in {name}", start + len(numbers), len(due))
    return True


def _table(store: Store, curation: Curation) -> Assessments:
    maintainers = crc32(" ".join(sorted(curation.maintainers)).encode())
    return Assessments(store, f"{_models_version()} {maintainers:x}")


@cache
def _models_version() -> str:
    weights = crc32(WORKAROUND_WEIGHTS.read_bytes() + ANSWER_WEIGHTS.read_bytes())
    return f"{assessment.VERSION} {weights:x} {NETWORK.stat().st_size:x}"
