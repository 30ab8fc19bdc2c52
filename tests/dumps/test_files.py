"""Each format, from a file of invented issues to what is stored."""

import gzip
import json
import sqlite3
from pathlib import Path

import pytest
from sqlite_utils import Database

from issuekb.dumps.files import export_records, read_dump, read_threads
from issuekb.dumps.importing import import_entries
from issuekb.failure import IssuekbError
from issuekb.threads import Author, PullRequest, Ref
from support import REPO, comment, day, thread

WEB, API = f"https://github.com/{REPO}", f"https://api.github.com/repos/{REPO}"
EXPECTED = thread(
    1,
    "Crash in café",
    "It broke",
    [comment("Pin it", "ada", "MEMBER", id=77, created_at=day(2), reactions=(("+1", 2),))],
    state="closed",
    state_reason="not_planned",
    closed_at=day(3),
    labels=("bug",),
    milestone="v1",
)
SHARED = {"number": 1, "title": "Crash in café", "body": "It broke", "labels": [{"name": "bug"}]}
REST_ISSUE = SHARED | {
    "url": f"{API}/issues/1",
    "repository_url": API,
    "html_url": f"{WEB}/issues/1",
    "user": {"login": "reporter", "type": "User"},
    "state": "closed",
    "state_reason": "not_planned",
    "created_at": day(1),
    "closed_at": day(3),
    "milestone": {"title": "v1"},
    "comments": 1,
}
REST_PULL = REST_ISSUE | {"number": 2, "pull_request": {"merged_at": None}}
REST_COMMENT = {
    "id": 77,
    "issue_url": f"{API}/issues/1",
    "html_url": f"{WEB}/issues/1#issuecomment-77",
    "body": "Pin it",
    "user": {"login": "ada"},
    "author_association": "MEMBER",
    "created_at": day(2),
    "reactions": {"total_count": 2, "+1": 2, "heart": 0},
}
PULL_COMMENT = REST_COMMENT | {"id": 78, "issue_url": f"{API}/issues/2", "html_url": f"{WEB}/pull/2#c"}
GH_ISSUE = SHARED | {
    "url": f"{WEB}/issues/1",
    "author": {"login": "reporter", "is_bot": False},
    "state": "CLOSED",
    "stateReason": "NOT_PLANNED",
    "createdAt": day(1),
    "closedAt": day(3),
    "milestone": {"title": "v1"},
    "comments": [
        {
            "id": "IC_node",
            "url": f"{WEB}/issues/1#issuecomment-77",
            "body": "Pin it",
            "author": {"login": "ada"},
            "authorAssociation": "MEMBER",
            "createdAt": day(2),
            "isMinimized": False,
            "minimizedReason": "",
            "reactionGroups": [{"content": "THUMBS_UP", "users": {"totalCount": 2}}],
        }
    ],
}


def dump(*documents, encode=str.encode):
    Path("dump").write_bytes(encode("".join(json.dumps(each, indent=1) for each in documents)))
    return Path("dump")


@pytest.mark.parametrize(
    "encode",
    [
        str.encode,
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda t: gzip.compress(t.encode()),
    ],
    ids=["utf-8", "powershell", "gzip"],
)
@pytest.mark.parametrize(
    "documents",
    [
        pytest.param([[GH_ISSUE, GH_ISSUE | {"number": 2, "url": f"{WEB}/pull/2"}]], id="gh"),
        pytest.param(
            [[REST_ISSUE | {"comments": "1"}], [REST_PULL], [REST_COMMENT, PULL_COMMENT]], id="paginate"
        ),
        pytest.param([[[REST_COMMENT], [REST_PULL, REST_ISSUE]]], id="slurp-comments-first"),
        pytest.param([{"total_count": 2, "items": [REST_ISSUE, REST_PULL]}, REST_COMMENT], id="search"),
    ],
)
def test_every_format_gives_the_same_thread(store, documents, encode):
    imported = import_entries(store, read_dump(dump(*documents, encode=encode), "not/used"))
    assert list(store.threads()) == [EXPECTED]
    assert (imported.issues, imported.comments, imported.pull_requests, imported.stray_comments) == (
        1,
        1,
        1,
        0,
    )


@pytest.mark.parametrize("repo_column", [5, REPO], ids=["current", "early"])
def test_github_to_sqlite(store, repo_column):
    db = Database("github.db")
    db["repos"].insert({"id": 5, "full_name": REPO, "html_url": WEB, "private": True})
    db["users"].insert_all([{"id": 1, "login": "reporter"}, {"id": 2, "login": "ada"}])
    db["milestones"].insert({"id": 9, "title": "v1"})
    row = {key: value for key, value in REST_ISSUE.items() if not key.endswith(("url", "labels"))}
    row |= {"id": 100, "repo": repo_column, "user": 1, "milestone": 9, "locked": False, "pull_request": None}
    db["issues"].insert(row, pk="id").m2m("labels", {"id": 3, "name": "bug"}, pk="id")
    db["issues"].insert(row | {"id": 101, "number": 2, "pull_request": f"{REPO}/pulls/2"})
    db["issue_comments"].insert_all([each | {"user": 2} for each in (REST_COMMENT, PULL_COMMENT)])
    db.close()
    import_entries(store, read_dump(Path("github.db")))
    assert list(store.threads()) == [EXPECTED]
    stored = store.repository(REPO)
    assert (stored.private, stored.privacy_known) == (True, repo_column == 5)


def test_another_database_is_refused():
    sqlite3.connect("other.db").execute("create table notes (text)").connection.close()
    with pytest.raises(IssuekbError, match="holds no github-to-sqlite issues"):
        list(read_dump(Path("other.db")))


def test_the_given_repository_fills_in_where_a_file_names_none():
    path = dump([{"number": 1, "title": "T", "createdAt": day(1), "author": {"login": "app/tidy"}}])
    assert [(each.repository, each.author) for each in read_threads(path, "a/b")] == [
        ("a/b", Author("tidy[bot]", is_bot=True))
    ]
    with pytest.raises(IssuekbError, match=r"dump, line 2: .*--repo"):
        list(read_threads(path))


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({"number": 1, "title": "T"}, "createdAt"),
        ({"message": "Not Found", "documentation_url": "x"}, "GitHub's error reply 'Not Found'"),
        (REST_COMMENT | {"id": "x"}, "`id` must be a whole number"),
        (REST_COMMENT | {"issue_url": "x"}, "`issue_url` must be"),
        (GH_ISSUE | {"comments": [{"body": "x"}]}, "a comment has no `url`"),
    ],
)
def test_an_unusable_record_is_explained(record, message):
    with pytest.raises(IssuekbError, match=f"dump, line 1: .*{message}"):
        list(read_dump(dump(record)))


def test_export_then_import_loses_nothing(store):
    hidden = comment("spam", "tidy[bot]", minimized=True, minimized_reason="spam", updated_at=day(5))
    threads = [
        EXPECTED,
        thread(
            2,
            body="\ufeffline\r\n\u2028🙂",
            comments=[hidden, comment("", minimized=True)],
            url=f"https://git.example.com/{REPO}/issues/2",
            title_at_open="First title",
            updated_at=day(6),
            locked=True,
            reactions=(("-1", 1), ("heart", 3)),
            duplicate_of=Ref("a/b", 9),
            closing_pull_requests=(PullRequest(8, day(4)), PullRequest(9)),
        ),
    ]
    store.save_threads(threads)
    store.save_repository(REPO, private=True, changelog="## 1.0\n")
    records = list(export_records(store))
    store.db.execute("delete from repositories")
    import_entries(store, read_dump(dump(*records)))
    assert (len(records), list(store.threads())) == (2, threads)
    assert (store.repository(REPO).private, store.changelog(REPO)) == (True, "## 1.0\n")
