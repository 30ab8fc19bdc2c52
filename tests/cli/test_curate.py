import json
from pathlib import Path

import pytest

from issuekb import open_database
from issuekb.config import load_config
from support import curate, run

HOME = "example/terraform-provider-nimbus"
LEAD, OTHER = "212#issuecomment-910021206", "216#issuecomment-910021601"
CONFIG = Path(".github/issuekb.toml")

pytestmark = pytest.mark.usefixtures("sample_db")


def shown(issue):
    return run("show", issue, "--json").stdout


def triaged(issue):
    return run("triage", issue).stdout


def test_a_pin_leads_until_it_is_hidden_or_removed():
    url = f"https://github.com/{HOME}/issues/{OTHER}"
    before = shown(212)

    assert "Added to `pin`" in run("curate", "pin", url).stderr
    assert url in triaged(223)
    assert "has that already" in run("curate", "pin", OTHER).stderr
    assert "is pinned too" in run("curate", "pin", LEAD).stderr
    run("curate", "pin", "--remove", LEAD)
    assert "Removed from `pin`" in run("curate", "hide", OTHER).stderr
    assert url not in shown(212)
    run("curate", "hide", "--remove", OTHER)
    assert shown(212) == before
    assert run("curate", "hide", "--remove", OTHER).exit_code == 1


def test_a_decision_on_a_pair_overrules_the_matcher_in_groups_and_comments():
    assert "issues/258" in triaged(261)

    run("curate", "split", 261, 258)
    assert json.loads(shown(261))["group"] == [261]
    assert "issues/258" not in triaged(261)

    run("curate", "split", "--related", 258, 261)
    assert json.loads(shown(261))["group"] == [261]
    assert "issues/258" in triaged(261)
    assert "known problem" not in triaged(261)

    run("curate", "merge", 261, 101)
    assert json.loads(shown(261))["group"] == [101, 261]
    assert "known problem: **[#101 " in triaged(261)
    assert load_config().curation.split == ()


def test_a_replay_does_not_show_a_split_pair_and_changes_nothing_else():
    run("backtest", "--predictions", "before.jsonl")
    run("curate", "split", 261, 258)
    result = run("backtest", "--predictions", "after.jsonl", "--json")

    before, after = (Path(name).read_text().splitlines() for name in ("before.jsonl", "after.jsonl"))
    ((old, new),) = (map(json.loads, pair) for pair in zip(before, after, strict=True) if pair[0] != pair[1])
    assert (old["number"], old["shown"]) == (261, [258])
    assert new == old | {"shown": [], "level": "silence"}
    assert json.loads(result.stdout)["decisions"]["decided"] == 1


def test_an_answer_keeps_what_is_not_given_again():
    Path("answer.md").write_bytes("Use **4.1.1**.\r\n\r\nThen plan.\r\n".encode("utf-16"))
    run(
        "curate",
        "answer",
        101,
        "Wait.",
        "--trigger",
        "\x1b[31mquux frobnication stalled",
        "--resource",
        "nimbus_zone",
    )
    run("curate", "answer", 101, "--file", "answer.md")

    (answer,) = load_config().curation.answers
    assert answer.text == "Use **4.1.1**.\n\nThen plan."
    assert (answer.triggers, answer.resource) == (("quux frobnication stalled",), "nimbus_zone")
    with open_database() as base:
        assert "Use **4.1.1**." in base.triage("Help", "nimbus_zone: quux frobnication stalled").comment
    run("curate", "answer", 101, "--no-triggers")
    assert [(each.triggers, each.resource) for each in load_config().curation.answers] == [((), None)]
    run("curate", "answer", 101, "--remove")
    assert load_config().curation.answers == ()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["pin", "212#issuecomment-5"], "does not have"),
        (["pin", "212#issuecomment-910021601"], f"It is on {HOME}#216"),
        (["pin", "212#discussion_r1"], "is not a comment"),
        (["hide", "910021601"], f'Write "{HOME}#{OTHER}"'),
        (["hide", "214"], "holds no workaround"),
        (["answer", "99999", "Upgrade."], "not in the database"),
        (["answer", "212", " "], "has no text"),
        (["answer", "212", "Upgrade.", "--resource", "nimbus_zone"], "triggers"),
        (["answer", "212", "Upgrade.", "--trigger", "error"], "Nothing was saved"),
        (["merge", "212", "#212"], "two or more"),
        (["merge", "212", "other/repo#1"], "other/repo, which is not in the database"),
    ],
)
def test_what_would_not_work_is_refused(arguments, cause):
    result = run("curate", *arguments)

    assert result.exit_code != 0
    assert cause in result.stderr
    assert not CONFIG.parent.exists()


def test_a_merge_may_not_undo_a_split_through_a_third_issue():
    run("curate", "split", 101, 104)
    run("curate", "merge", 101, 113)

    assert "through other issues" in run("curate", "merge", 113, 104).stderr
    assert len(load_config().curation.merge) == 1


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ('pin = ["212#issuecomment-5"]', "does not have"),
        ("hide = [214]", "holds no workaround"),
        ('answers = [{ issue = 99999, text = "Upgrade." }]', "#99999, which is not in the database"),
        (f'pin = ["{LEAD}"]\nignore_issues = [212]', "leaves out"),
    ],
)
def test_an_entry_that_does_nothing_fails_the_check_and_is_warned_of_where_it_is_used(entry, cause):
    curate(entry)
    checked, used = run("curate", "check"), run("show", 113, "--json")

    assert (checked.exit_code, used.exit_code) == (1, 0)
    assert cause in checked.stdout
    assert cause in used.stderr
    assert json.loads(used.stdout)
    with pytest.warns(UserWarning, match=cause), open_database():
        pass


def test_many_faults_are_summed_up_and_can_be_removed():
    curate("keep_open = [901, 902, 903, 904]\nmerge = [[101, 905]]")

    assert run("groups").stderr.count("Warning:") == 4
    assert len(run("curate", "check", "--json").stdout.splitlines()) == 5
    assert run("curate", "merge", "--remove", 905, 101).exit_code == 0
    assert load_config().curation.merge == ()


def test_two_answers_in_one_group_are_reported():
    run("curate", "answer", 212, "Upgrade.")

    assert "each has an answer" in run("curate", "answer", 214, "Wait.").stderr
    assert run("curate", "check").exit_code == 1


def test_an_answer_that_github_would_refuse_is_not_saved():
    result = run("curate", "answer", 212, "Wait. " * 10_000)

    assert (result.exit_code, "Shorten it" in result.stderr) == (1, True)
    assert not Path(".github").exists()
