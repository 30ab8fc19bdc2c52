import shlex
import subprocess
from dataclasses import replace

import pytest

from issuekb.cleanup.commands import close_command
from issuekb.cleanup.listing import closables
from issuekb.cleanup.records import Closable
from issuekb.config import Config, Curation
from issuekb.matching.groups import Grouping
from issuekb.threads import Author, PullRequest, Ref
from support import REPO, comment, day, index, thread
from tracker import ORIGINAL, OTHERS

HOW = "How do I change the port that the server listens on?"
ANSWER = "You can set `port = 8080` in the config file, or pass `--port 8080`. That is the supported way."
CHANGELOG = """
## 2.1.0 (2024-06-01)
- Add `--dry-run` to preview a build (#900)
- Fix a crash on start (#7)
## 2.0.0 (2023-12-01)
- First release
"""
COPY = replace(ORIGINAL, number=30, created_at=day(30), author=Author("example-flo"))
CLOSED = {"state": "closed", "closed_at": day(40)}


def ours(body, on=35):
    return comment(body, by="example-lead", association="MEMBER", created_at=day(on))


def theirs(body, by="reporter", on=36):
    return comment(body, by=by, created_at=day(on))


def listed(store, *threads, **curation):
    config = Config(curation=Curation(**curation))
    index(store, *OTHERS, *threads, config=config)
    return {each.thread.number: each for each in closables(store, config, Grouping(store, config), REPO)}


def question(*comments, **fields):
    return thread(10, HOW, comments=comments, **{"labels": ("question",), **fields})


@pytest.mark.parametrize(
    ("title", "said", "claim"),
    [
        ("Crash on start", "This was fixed in 2.1.0.", "Fixed in 2.1.0"),
        ("Add support for proxies", "This shipped in 2.1.0.", "Shipped in 2.1.0"),
        ("Add support for proxies", "This is now supported.", "Shipped"),
        ("Crash on start", "This is no longer an issue.", "Fixed"),
        ("Crash on start", "I think this can be closed.", "Settled"),
    ],
)
def test_a_maintainer_has_said_that_it_is_over(store, title, said, claim):
    word = ours(said)

    entry = listed(store, thread(10, title, comments=[word]))[10]

    assert (entry.claim, entry.signs[0].quote) == (claim, said)
    assert entry.signs[0].url.endswith(f"#issuecomment-{word.id}")


@pytest.mark.parametrize(
    "comments",
    [
        [ours("Can this be closed?")],
        [ours("I don't think this is fixed.")],
        [ours("This was partially addressed in #900.")],
        [ours("This was done on purpose.")],
        [ours("This is fixed."), theirs("It still crashes for me.", by="example-bo")],
        [ours("This was fixed in 2.1.0."), theirs("Still broken.")],
        [ours("Let's keep this open for the docs."), theirs("My problem is solved.")],
        [ours("I can't reproduce this anymore."), ours("I reproduced it with a larger file.", 36)],
        [ours("There is a small chance this was fixed in 2.1.0.")],
        [replace(ours("This is fixed."), minimized=True)],
    ],
)
def test_a_doubt_a_dispute_or_a_decision_keeps_it_off_the_list(store, comments):
    assert listed(store, thread(10, "Crash on start", comments=comments)) == {}


def test_the_projects_own_list_of_tasks_stays_open(store):
    tasks = thread(10, "Port to Windows", "- [x] Paths\n- [ ] Signals", [ours("This was fixed in 2.1.0.")])

    assert listed(store, replace(tasks, author=Author("example-lead", association="MEMBER"))) == {}


def test_the_changelog_shows_a_fix_and_a_request_that_has_shipped(store):
    store.save_repository(REPO, changelog=CHANGELOG)
    still = theirs("Still broken for me.", on=200)

    found = listed(store, thread(7, "Crash on start"), thread(8, "Add a --dry-run flag"))

    assert [each.claim for each in found.values()] == ["Possibly fixed in 2.1.0", "Possibly shipped in 2.1.0"]
    assert "--dry-run" in found[8].signs[0].quote
    assert 7 not in listed(store, thread(7, "Crash on start", comments=[still]))


def test_a_question_is_answered_when_its_asker_says_so(store):
    answer = ours(ANSWER)

    entry = listed(store, question(answer, theirs("That worked, thanks!")))[10]

    assert entry.ground == "answered"
    assert entry.answer_url.endswith(str(answer.id))
    assert [each.says[:-14] for each in entry.signs] == [
        "A maintainer answered",
        "The reporter was satisfied",
    ]


@pytest.mark.parametrize(
    "asked",
    [
        question(ours(ANSWER), theirs("That worked, but how do I set the host?")),
        question(ours(ANSWER), theirs("Thanks, that works. It would be nice to have it in the docs.")),
        question(ours(ANSWER), theirs("That worked!"), theirs("Same problem here.", by="example-bo")),
        question(ours(f"{ANSWER} We should make this the default."), theirs("That worked!")),
        question(ours(ANSWER), theirs("That worked!"), labels=("question", "enhancement")),
        question(ours(ANSWER), theirs("That doesn't work for me.", by="example-bo"), theirs("It works now!")),
        question(ours("A second port is not supported yet."), theirs("That answers my question.")),
        question(ours("Which version do you run?")),
    ],
)
def test_a_question_with_something_left_stays_open(store, asked):
    assert listed(store, asked, thread(300, "Much later")) == {}


def test_an_answer_without_a_reply_must_have_stood_for_a_month(store):
    assert listed(store, question(ours(ANSWER)), thread(40, "A little later")) == {}
    assert listed(store, thread(300, "Much later"))[10].ground == "answered"


def test_the_strongest_evidence_comes_first(store):
    merged = (PullRequest(900, day(34)),)
    found = listed(
        store,
        thread(11, "Slow on large folders", comments=[ours("Fixed by #901.")]),
        thread(12, "Hangs on exit", comments=[ours("Fixed by #900.")], mentioning_pull_requests=merged),
        thread(13, "Crash on start", comments=[ours("This was fixed in 2.1.0.")]),
    )

    assert list(found) == [13, 12, 11]


def test_a_repeat_points_to_its_open_original(store):
    found = listed(store, ORIGINAL, COPY)

    assert [(number, each.claim) for number, each in found.items()] == [(30, "Repeats #1")]


@pytest.mark.parametrize(
    ("original", "copy"),
    [
        (ORIGINAL, replace(COPY, body=f"Split from #1.\n\n{COPY.body}")),
        (ORIGINAL, replace(COPY, body=f"A follow-up to #1.\n\n{COPY.body}")),
        (ORIGINAL, replace(COPY, comments=(ours("This is not the same as #1."),))),
        (replace(ORIGINAL, comments=(ours("The CI case was filed separately as #30."),)), COPY),
        (replace(ORIGINAL, **CLOSED), COPY),
        (replace(ORIGINAL, comments=(ours("Closing due to inactivity."),), **CLOSED), COPY),
        (replace(ORIGINAL, duplicate_of=COPY.ref, **CLOSED), COPY),
        (replace(ORIGINAL, comments=(ours("Fixed in 2.1.0.", 9),), state="closed", closed_at=day(9)), COPY),
    ],
    ids=["split", "follow-up", "denied", "separately", "unexplained", "stale", "circle", "regression"],
)
def test_a_repeat_that_was_meant_or_leads_nowhere_is_left_out(store, original, copy):
    assert listed(store, original, copy) == {}


def test_a_repeat_shares_the_fix_that_came_after_it(store):
    entry = listed(store, replace(ORIGINAL, comments=(ours("Fixed in 2.1.0."),), **CLOSED), COPY)[30]

    assert (entry.claim, entry.original.number) == ("Fixed in 2.1.0", 1)


def test_a_mark_is_followed_to_the_issue_that_is_still_open(store):
    between = thread(10, "Night mode", duplicate_of=Ref(REPO, 2), **CLOSED)

    found = listed(store, between, thread(11, "Less glare", comments=[ours("Duplicate of #10")]))

    assert found[11].claim == "Repeats #2"


def test_two_issues_marked_as_each_other_are_not_both_closed(store):
    first = thread(10, "Night mode", comments=[ours("Duplicate of #11")])

    assert len(listed(store, first, thread(11, "Less glare", comments=[ours("Duplicate of #10")]))) == 1


def test_a_command_gives_a_shell_nothing_to_run(tmp_path):
    url = "https://example.com/'; touch a; '$(touch b)`touch c`\n\x1b[2J"
    command = close_command(Closable(thread(10, "$(touch d)"), "answered", 1, answer_url=url))

    done = subprocess.run(["sh", "-c", f'gh() {{ printf "%s\\n" "$@"; }}; {command}'], capture_output=True)

    assert done.stdout.decode().splitlines() == shlex.split(command)[1:]
    assert command.startswith(f"gh issue close 10 --repo {REPO} --reason completed --comment ")
    assert command.isprintable()
    assert list(tmp_path.iterdir()) == []


def test_the_command_names_an_enterprise_server():
    repeat = thread(11, url=f"https://git.example.com/{REPO}/issues/11")

    command = close_command(Closable(repeat, "duplicate", 1, original=thread(10)))
    assert command.startswith(f"gh issue close 11 --repo git.example.com/{REPO} --duplicate-of 10 ")
