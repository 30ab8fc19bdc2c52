import json
from pathlib import Path

from issuekb.store.database import open_store
from support import REPO, comment, run, thread


def test_totals_and_each_repository():
    with open_store(Path("issuekb.db"), create=True) as store:
        store.save_threads([thread(1, comments=[comment("Hi")]), thread(2), thread(1, repository="a/b")])
        store.save_repository(REPO, private=True, changelog="## 1.0")
    status = json.loads(run("status", "--json").stdout)
    assert (status["issues"], status["comments"], status["unindexed"], status["model"]) == (3, 1, 3, None)
    assert [(each["repository"], each["issues"]) for each in status["repositories"]] == [
        ("a/b", 1),
        (REPO, 2),
    ]
    assert run("status").stdout.splitlines() == [
        "issuekb.db: 3 issues, 1 comment",
        "Model: none yet",
        "  a/b: 1 issue, 0 comments",
        f"  {REPO}: 2 issues, 1 comment, private, changelog",
        "Not indexed yet: 3 issues. Run sync or import again.",
    ]
