"""Replays a tracker's last year with and without curation: `python benchmarks/curation.py DATABASE ...`.

named: the ten problems that the digest named at the start of that year, with the comments to choose from.
replay LABELS FOLDER: what the year's reporters were given at opening and at closing, once LABELS has answered
    those ten. It writes two sheets for a blind reading into FOLDER, each with its key.

At opening it takes each report's stored best match, so the matcher does not run. A dump does not say who
closed an issue, so only a maintainer's written mark counts. The daily cap is not applied.
"""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from random import Random

from issuekb.config import CommentRef, Config, Curation, OfficialAnswer
from issuekb.config.triggers import fired_trigger
from issuekb.curation.needs import proposals, reported_problems
from issuekb.curation.triggers import suggested_trigger
from issuekb.matching.decision import level
from issuekb.matching.judgements import evidence_of
from issuekb.matching.matches import Match
from issuekb.matching.triggers import report_words
from issuekb.problems.demand import YEAR
from issuekb.problems.fixes.upgrade import upgrade_advice
from issuekb.problems.known import KnownProblems
from issuekb.replay.wording import visible
from issuekb.store.database import open_store
from issuekb.store.edges import EdgeTable
from issuekb.store.search import SearchIndex
from issuekb.store.source import Store
from issuekb.threads import CLOSING_MARKER, Author, Comment, Ref, Thread, seconds, timestamp
from issuekb.triage import guards
from issuekb.triage.closing import closed_for, closing_suggestion
from issuekb.triage.comment import Citation, render_comment

CLOSINGS_READ = 40
RUN_SECONDS = 60
"""From a closing until the workflow has read the thread."""
QUESTION = """\
Each item is a report, what maintainers had replied, and a bot's comment. Does it help this reporter?

- `helps`: it gives a step, a release or a reason that fits their problem, and that the replies did not.
- `no-help`: harmless, but beside the point, unclear, or said already.
- `misleads`: wrong for them.
"""


def at(time: int) -> str:
    return timestamp(datetime.fromtimestamp(time, UTC))


def last_year(store: Store) -> tuple[str, str]:
    name = store.repositories()[0].name
    return name, at(seconds(max(it.created_at for it in SearchIndex(store).outlines(name).values())) - YEAR)


def named(store: Store) -> None:
    name, start = last_year(store)
    problems = KnownProblems(store, Config(), start)
    for each in reported_problems(store, Config(), name, start):
        problem = each.problem
        print(f"\n## {problem.home} {problem.report(problem.home).title}: {each.counts.recent}")
        if not each.is_answered:
            print(suggested_trigger(store, problem, start), each.candidate and each.candidate.post)
            for advice in proposals(problems, problem)[:6]:
                print(f"- {advice.post} {advice.standing} {advice.link_only}: {advice.text[:600]!r}")


def curation_of(store: Store, labels: Path) -> Curation:
    name, start = last_year(store)
    pins, answers = [], []
    for label in map(json.loads, labels.read_text(encoding="utf-8").splitlines()):
        home = Ref(name, label["problem"])
        if "pin" in label:
            pins.append(CommentRef(Ref(name, label["pin"][0]), label["pin"][1]))
        answer = OfficialAnswer(home, label.get("text", ""))
        problem = KnownProblems(store, Config(), start).of(home)
        if label.get("trigger") and (found := suggested_trigger(store, problem, start)):
            answer = replace(answer, triggers=(found.phrase,), resource=found.resource)
        answers += [answer] if answer.text or answer.triggers else []
    return Curation(pin=tuple(pins), answers=tuple(answers))


def at_opening(store: Store, config: Config, thread: Thread) -> str | None:
    """The comment, if it holds a fix or an answer."""
    report, edges = thread.as_opened(), EdgeTable(store).of(thread.ref)
    triggered = (it.issue for it in config.curation.answers if fired_trigger(it, report_words(report)))
    target = next(triggered, None)
    if not target and edges and edges.matched:
        is_sure = level(edges.confidence, evidence_of(edges), config.comment.thresholds) == "answer"
        target = Ref(thread.repository, edges.matched) if is_sure else None
    if target is None:
        return None
    problems = KnownProblems(store, config, thread.created_at)
    answer = problems.of(target, without=thread.ref).answer_for(target)
    if not answer.tells_something:
        return None
    citation = Citation(Match(target, 1, "likely"), problems.thread(target), answer, answer.see_instead)
    return render_comment(report, [citation], "answer", upgrade_advice(answer, report), config.comment)


def at_closing(
    store: Store, config: Config, thread: Thread, first: str | None
) -> tuple[Thread, str | None] | None:
    """None unless a maintainer closed it for another issue, in time."""
    moment = at(seconds(thread.closed_at or thread.created_at) + RUN_SECONDS)
    report = thread.before(moment)
    target = closed_for(report, config.curation, closed_by_team=False)
    if target is None or guards.unwelcome_at_closing(replace(report, locked=False), config, moment):
        return None
    ours = [Comment(0, first, thread.created_at, Author("issuekb[bot]", True))] if first else []
    told = replace(report, comments=(*ours, *report.comments))
    return report, closing_suggestion(store, config, told, target, moment).comment


def earlier_closings(store: Store) -> Iterator[tuple[Thread, str, list[str]]]:
    """From before the last year, at random and with no curation, to fill the sheet."""
    name, start = last_year(store)
    numbers = sorted(store.numbers_created(name, since=None, before=start))
    for number in Random(0).sample(numbers, len(numbers)):
        thread = store.require_thread(Ref(name, number))
        if not guards.unwelcome(thread.as_opened(), Config()):
            closed = at_closing(store, Config(), thread, at_opening(store, Config(), thread))
            if closed and closed[1]:
                yield closed[0], closed[1], ["earlier"]


def write_sheet(path: Path, items: list[tuple[Thread, str, list[str]]]) -> None:
    parts, curation = [QUESTION], Curation()
    for number, (report, comment, _) in enumerate(items, 1):
        replies = (it.body[:500] for it in report.comments if curation.is_maintainer(it.author))
        parts += [f"# Item {number}", f"REPORT: {report.title}\n{report.body[:1200]}"]
        parts += [
            *(f"MAINTAINER: {each}" for each in replies),
            f"BOT: {visible(comment).removeprefix(CLOSING_MARKER)}",
        ]
    path.with_suffix(".md").write_text("\n\n".join(parts), encoding="utf-8")
    key = {number: {"issue": it[0].number, "arms": it[2]} for number, it in enumerate(items, 1)}
    path.with_suffix(".key.json").write_text(json.dumps(key), encoding="utf-8")


def replay(store: Store, labels: Path, folder: Path) -> None:
    name, start = last_year(store)
    plain, curated = Config(), Config(curation=curation_of(store, labels))
    counts, openings, closings = Counter[str](), [], []
    for number in sorted(store.numbers_created(name, since=start, before=None)):
        thread = store.require_thread(Ref(name, number))
        if guards.unwelcome(thread.as_opened(), plain):
            continue
        firsts = {"plain": at_opening(store, plain, thread), "curated": at_opening(store, curated, thread)}
        for comment in filter(None, dict.fromkeys(firsts.values())):
            openings.append((thread.as_opened(), comment, [arm for arm in firsts if firsts[arm] == comment]))
        report, closing = (closed := at_closing(store, curated, thread, firsts["curated"])) or (thread, None)
        closings += [(report, closing, ["curated"])] if closing else []
        is_ours = closing and any(
            each in closing
            for each in (*(f"-{it.comment_id})" for it in curated.curation.pin), "The maintainers' answer")
        )
        counts.update(
            {
                "reports": 1,
                "answered at opening, with no curation": bool(firsts["plain"]),
                "answered at opening, with curation": bool(firsts["curated"]),
                "closed for another issue in time": bool(closed),
                "answered at closing": bool(closing),
                "of those, by the curation": bool(is_ours),
                "answered at opening or closing": bool(firsts["curated"] or closing),
            }
        )
    print(json.dumps(counts, indent=1))
    read = Random(0).sample(closings, min(CLOSINGS_READ, len(closings)))
    write_sheet(folder / "closing", [*read, *islice(earlier_closings(store), CLOSINGS_READ - len(read))])
    write_sheet(folder / "opening", Random(0).sample(openings, len(openings)))


if __name__ == "__main__":
    if (sys.argv[2:3], len(sys.argv)) not in ((["named"], 3), (["replay"], 5)):
        sys.exit(__doc__)
    with open_store(Path(sys.argv[1])) as opened:
        named(opened) if sys.argv[2] == "named" else replay(opened, *map(Path, sys.argv[3:]))
