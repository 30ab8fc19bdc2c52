import json

import pytest

from issuekb.store.database import open_store
from issuekb.threads import Ref
from support import REPO, comment, index, run, thread

pytestmark = pytest.mark.usefixtures("sample_db")


def test_a_problem_is_printed_whole():
    shown = run("show", "212").stdout

    for part in ("missing expected [", "nimbus_database_account", "Fixed in 4.1.0", "state rm", "Back it up"):
        assert part in shown
    assert "#214 closed 2024-08-26 Error: missing expected [" in shown


def test_a_duplicate_is_answered_from_its_group():
    shown = json.loads(run("show", "#214", "--json").stdout)

    assert (shown["number"], shown["fixed_in"], shown["group"][0]) == (214, "4.1.0", 212)
    assert shown["see_instead"].endswith("#212")
    assert shown["workarounds"][0]["number"] == 212
    assert {"errors", "possibly_fixed_in", "verdict", "links"} <= set(shown)


def test_no_answer_is_said_plainly():
    assert "No answer found." in run("show", "265").stdout


@pytest.mark.parametrize(("arguments", "code"), [(["999"], 1), (["212", "-R", "a/b"], 1), (["proxy"], 2)])
def test_an_issue_that_is_not_there(arguments, code):
    result = run("show", *arguments)

    assert (result.exit_code, result.stdout) == (code, "")


def test_the_whole_thread_is_printed_in_order(sample_db):
    with open_store(sample_db) as store:
        comments = store.require_thread(Ref("example/terraform-provider-nimbus", 212)).comments

    shown = run("show", "212", "--thread").stdout

    assert shown.startswith(run("show", "212").stdout)
    whole = shown.partition("\nReport by ")[2]
    places = [whole.index(f"#issuecomment-{each.id}\n") for each in comments]
    assert places == sorted(places)
    assert f"Comment {len(comments)} of {len(comments)} by {comments[-1].author.login}" in whole


def test_a_thread_keeps_long_and_hidden_comments_but_no_secret_or_escape(sample_db):
    long = "\n\n".join(f"Paragraph {each}." for each in range(400))
    posts = [
        comment(long, association="MEMBER"),
        comment("password = hunter2hunter2 \x1b[2J[bold]", by="reporter", minimized=True),
    ]
    with open_store(sample_db, write=True) as store:
        store.save_threads([thread(1, "Crash", comments=posts)])

    shown = run("show", f"{REPO}#1", "--thread").stdout
    listed = json.loads(run("show", f"{REPO}#1", "--thread", "--json").stdout)["posts"]

    assert "Paragraph 399." in shown
    assert "by reporter (reporter, hidden)" in shown
    assert "password = [masked] [bold]" in shown
    assert [each["text"] for each in listed] == ["", long, "password = [masked] [bold]"]
    assert listed[1]["marks"] == ["maintainer"]


@pytest.mark.parametrize("association", ["NONE", "MEMBER"])
@pytest.mark.parametrize("arguments", [("show", f"{REPO}#1"), ("search", "-L1", "marmalade dispenser jams")])
def test_a_step_is_printed_whole_and_a_users_is_marked(sample_db, arguments, association):
    lines = [f"dispenser reset --slot {each}" for each in range(12 if association == "NONE" else 2)]
    step = "\n".join(["As a workaround, reset the slots:", "", "```sh", *lines, "```"])
    posts = [comment(step, association=association), comment("That worked, thanks!", by="reporter")]
    with open_store(sample_db, write=True) as store:
        index(store, thread(1, "The marmalade dispenser jams", comments=posts))

    shown = run(*arguments).stdout

    assert all(f"{line}\n" in shown for line in lines)
    assert ("No maintainer has vouched" in shown) == (association == "NONE")


def test_a_flood_of_blank_lines_is_shortened(sample_db):
    with open_store(sample_db, write=True) as store:
        store.save_threads([thread(1, body="First" + " \n" * 30_000 + "Last")])
    assert "  First\n\n\n  Last\n" in run("show", f"{REPO}#1", "--thread").stdout
