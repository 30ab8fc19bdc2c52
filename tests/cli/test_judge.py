import json
from dataclasses import replace
from pathlib import Path

import pytest

from fake_judge import Raw, verdicts
from issuekb.store.database import open_store
from issuekb.threads import Author, Ref
from reports import NIMBUS, WORKAROUND
from support import comment, curate, day, index, run, thread

pytestmark = pytest.mark.usefixtures("sample_db")


def records(*arguments):
    result = run(*arguments, "--json")
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


def group_of(number):
    return next((each["issues"] for each in records("groups") if number in each["issues"]), [number])


def to_close():
    return {each["number"] for each in records("groups", "--cleanup")}


def unreleased(store):
    """#212 with no release that fixes it. Nobody is asked for the answer to what a release has settled."""
    store.save_repository(NIMBUS, changelog="# Changelog")
    known = store.require_thread(Ref(NIMBUS, 212))
    return replace(known, state="open", closed_at=None, milestone=None, closing_pull_requests=())


def faq():
    assert run("faq", "--out", "site").exit_code == 0
    return " ".join(path.read_text(encoding="utf-8") for path in Path("site").rglob("*.html"))


def test_it_says_first_how_many_requests_it_takes_and_the_next_run_carries_on(judge_server):
    assert "3 requests for 3 questions. More are" in run("judge", "--limit", 3, "--dry-run").stderr
    assert judge_server.requests == []
    first = records("judge", "--limit", 3)
    assert len(first) == len(judge_server.requests) == 3
    assert not [each for each in records("judge", "--limit", 100) if each in first]
    records("judge", "--limit", 100)  # the groups have changed, and with them the questions on answers
    assert "0 requests for 0 questions. No more" in run("judge", "--limit", 100).stderr
    messages = [each.message for each in judge_server.requests]
    assert len(set(messages)) == len(messages)


def test_its_verdicts_join_and_part_groups_unless_a_maintainer_decides(judge_server, monkeypatch):
    assert (195 in group_of(140), 247 in group_of(113), 247 in to_close()) == (False, True, True)
    judge_server.reply = verdicts({"#140": "same", "#113": "useful"})
    records("judge", "--limit", 100, "--only", "pairs", "--only", "cleanup")
    for name in judge_server.environment():
        monkeypatch.delenv(name)
    assert (195 in group_of(140), 247 in group_of(113), 247 in to_close()) == (True, False, False)
    assert 195 in records("show", 140)[0]["group"]
    curate("split = [[195, 140]]\nmerge = [[247, 113]]")
    assert (195 in group_of(140), 247 in group_of(113), 247 in to_close()) == (False, True, True)
    curate("")
    assert run("judge", "--undo").exit_code == 0
    assert (195 in group_of(140), 247 in group_of(113)) == (False, True)


def test_paid_verdicts_are_exported_and_imported(judge_server):
    judge_server.reply = verdicts({"#140": "same"})
    records("judge", "--limit", 100, "--only", "pairs")
    records("preview", 223)
    dump = run("export").stdout
    assert run("--db", "new.db", "import", "-", input=dump).exit_code == 0
    assert run("--db", "new.db", "export").stdout == dump
    judge_server.requests.clear()
    assert 195 in records("--db", "new.db", "show", 140)[0]["group"]
    records("--db", "new.db", "preview", 223)
    assert judge_server.requests == []
    wrong = run("import", "-", input=dump.replace('"noise"', '"duplicate"'))
    assert (wrong.exit_code, "`judge` must hold verdicts" in wrong.stderr) == (1, True)


def test_a_slow_model_gets_only_the_time_given_and_its_verdicts_stay(judge_server):
    def slow_after_one(request):
        judge_server.seconds = 60
        return verdicts()(request)

    judge_server.reply = slow_after_one
    result = run("judge", "--limit", 5, "--only", "pairs", "--max-minutes", 0.05)
    assert (result.exit_code, len(judge_server.requests), "Warning" in result.stderr) == (0, 2, False)
    assert ("ruled on 1 of 5" in result.stderr, "The time is up" in result.stderr) == (True, True)
    assert '"rulings": [{' in run("export").stdout


def test_a_verdict_lapses_when_the_report_is_rewritten(sample_db, judge_server):
    records("judge", "--limit", 100, "--only", "pairs")
    assert 223 not in group_of(212)
    with open_store(sample_db, write=True) as store:
        index(store, replace(store.require_thread(Ref(NIMBUS, 223)), title="Bracket error in CI"))
    assert 223 in group_of(212)


def test_its_choice_leads_the_faq_unless_a_maintainer_pins_another(sample_db, judge_server):
    words = "Old state holds `allowed_ips` as one string. Write it as a list of ranges in every account."
    with open_store(sample_db, write=True) as store:
        known = unreleased(store)
        first = replace(known.comments[0], body=words, author=Author("example-mara", association="MEMBER"))
        index(store, replace(known, comments=(first, *known.comments[5:6])))
    assert "one string. Write it" not in faq()
    judge_server.reply = verdicts({"#212": ("same", first.id)}, others="same")
    said = run("judge", "--limit", 20, "--only", "answers").stdout
    assert f"#212 is answered by 212#issuecomment-{first.id}" in said.splitlines()
    assert "one string. Write it" in faq()
    curate('pin = ["212#issuecomment-910021206"]')
    assert WORKAROUND in run("show", 212).stdout
    assert "one string. Write it" not in faq()


@pytest.mark.parametrize(("choice", "is_published"), [(None, False), (910021209, True)])
def test_the_faq_drops_an_answer_that_it_rejects_but_not_for_a_mere_promise(
    sample_db, judge_server, choice, is_published
):
    with open_store(sample_db, write=True) as store:
        known = unreleased(store)
        # Few enough that the judge is offered them all.
        kept = tuple(each for each in known.comments if each.id in (910021206, 910021209))
        index(store, replace(known, comments=kept))
    judge_server.reply = verdicts({"#212": ("same", choice)}, others="same")
    assert "#212 is answered by" in run("judge", "--limit", 20, "--only", "answers").stdout
    assert ("remove the account from state" in faq()) == is_published
    assert "will be in the next release" not in faq()


def test_it_takes_a_question_off_the_clean_up_list_whose_answer_is_none(sample_db, judge_server):
    words = "You can use the `alias` argument of the provider block, and set `provider` on each resource."
    reply = comment(words, by="example-mara", association="MEMBER", created_at=day(51))
    with open_store(sample_db, write=True) as store:
        index(store, thread(50, "How do I use two regions?", "Is there a way?", [reply], repository=NIMBUS))
    assert 50 in to_close()
    judge_server.reply = verdicts(others="same")
    assert "#50 is answered by none" in run("judge", "--limit", 100, "--only", "cleanup").stdout
    assert 50 not in to_close()
    curate("close = [50]")
    assert 50 in to_close()


def test_a_failing_judge_changes_nothing_and_says_so(judge_server):
    judge_server.reply, before = Raw(404), records("groups")
    result = run("judge", "--limit", 10)
    assert (result.exit_code, len(judge_server.requests), records("groups")) == (0, 3, before)
    assert "no such model" in result.stderr
    assert "ruled on 0 of 10" in result.stderr


@pytest.mark.parametrize("arguments", [("judge", "--limit", 5), ("backtest", "--judge", 5)])
def test_bulk_work_needs_a_judge(arguments):
    result = run(*arguments)
    assert (result.exit_code, "Set ISSUEKB_JUDGE_URL" in result.stderr) == (1, True)


def test_bulk_work_needs_a_limit_and_leave_to_send_a_private_repository(sample_db, judge_server):
    assert run("judge").exit_code == 2
    with open_store(sample_db, write=True) as store:
        store.save_repository(NIMBUS, private=True)
    assert "ISSUEKB_JUDGE_PRIVATE" in run("judge", "--limit", 5).stderr
    assert judge_server.requests == []


def test_a_trial_finds_out_an_eager_model_and_leaves_the_groups_alone(judge_server):
    judge_server.reply, before = verdicts(others="same"), records("groups")
    result = run("backtest", "--judge", 10)
    assert result.stderr.startswith("10 requests for 10 issues.")
    assert "calls too many issues known" in result.stdout
    (larger,) = records("backtest", "--judge", 12)
    assert (larger["questions"], larger["requests"], larger["with_judge"]["others_answered"]) == (6, 2, 6)
    records("backtest")
    assert (records("groups"), len(judge_server.requests)) == (before, 12)


def test_a_trial_of_a_retired_model_does_not_pass_for_a_success(judge_server):
    judge_server.reply = Raw(410)
    (trial,) = records("backtest", "--judge", 10)
    assert (trial["conclusion"], trial["with_judge"]) == ("unreliable", trial["without_judge"])


def test_the_preview_agrees_with_the_trial_and_pays_nothing_more(judge_server):
    judge_server.reply = verdicts({"#113": "same", "#212": "useful"})
    records("backtest", "--judge", 12, "--predictions", "tried.jsonl")
    tried = [json.loads(line) for line in Path("tried.jsonl").read_text().splitlines()]
    shown = records("preview", *(each["number"] for each in tried))
    assert [[match["number"] for match in each["matches"]] for each in shown] == [it["shown"] for it in tried]
    assert any(each["shown"] for each in tried)
    assert len(judge_server.requests) == 12


def test_a_page_shows_the_verdicts_and_the_failures(judge_server):
    judge_server.reply = lambda it: (
        verdicts({"#212": "same"})(it)
        if len(judge_server.requests) == 1
        else Raw(429, headers={"Retry-After": "0"})
    )
    assert run("preview", 223, 247, "--out", "page.md").exit_code == 0
    page = Path("page.md").read_text(encoding="utf-8")
    assert [words in page for words in ("judged same", "on 1 of 2", "limiting requests")] == [True] * 3
    assert "issuekb:" not in page
