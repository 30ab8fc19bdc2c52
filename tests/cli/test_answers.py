import json
import subprocess
import sys

from issuekb.store.database import open_store
from issuekb.store.derived import Derived
from reports import WORKAROUND
from support import curate, run


def listed(*arguments):
    return [json.loads(line) for line in run("answers", "--json", *arguments).stdout.splitlines()]


def test_one_line_for_each_thread_that_has_an_answer(sample_db):
    found = listed()
    assert len({each["number"] for each in found}) == len(found) > 10
    assert all({"repository", "number", "comment_id", "kind", "text", "url"} <= each.keys() for each in found)


def test_a_fix_leads_with_its_changelog_line_and_the_workaround_is_the_second_choice(sample_db):
    (lead,) = listed("212")
    assert (lead["kind"], lead["comment_id"]) == ("fixed", None)
    assert lead["text"].startswith("Fixed in 4.1.0.\n\n`nimbus_database_account`")
    printed = run("answers", "212").stdout
    assert printed.index("Fixed in 4.1.0") < printed.index("if you cannot upgrade")
    assert WORKAROUND in printed


def test_threads_without_stored_answers_give_the_same_and_the_next_import_stores_them(sample_db):
    before = listed()
    with open_store(sample_db, write=True) as store, store.atomic():
        store.db.execute("delete from problems")
        Derived(store).set_setting("problems", "")  # as in a file from before they were stored
    assert listed() == before
    run("export", "--out", "dump.jsonl")
    assert "Finding answers" in run("import", "dump.jsonl").stderr


def test_curation_does_not_make_search_or_the_faq_ask_the_network_again(sample_db):
    run("search", "missing expected [")
    run("faq", "--out", "site")
    curate('hide = ["212#issuecomment-910021206"]')
    script = """
from issuekb.comments.network import Network
from issuekb.cli.main import main
Network.read = None
main(["search", "missing expected ["], standalone_mode=False)
main(["faq", "--out", "site"], standalone_mode=False)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, "#212" in done.stdout, "910021206" in done.stdout) == (0, True, False), (
        done.stderr
    )
