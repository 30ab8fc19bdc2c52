import json

from issuekb.threads import MARKER, Ref, now
from support import REPO, day, run, thread

OURS = f"{MARKER}\n<!-- issuekb:suggested {REPO}#1 -->\nThis looks like a known problem."


def answered(github, number, by="github-actions[bot]", **changes):
    github.put(thread(number))
    ref = Ref(REPO, number)
    github.edit_comment(ref, github.comment(ref, OURS, by).id, **changes)
    return ref


def test_it_counts_comments_reactions_and_closings(github):
    closed = {"state": "closed", "closed_at": now()}
    github.edit(answered(github, 2, reactions=(("+1", 2),)), duplicate_of=Ref(REPO, 1), **closed)
    github.comment(answered(github, 3), "Duplicate of #1", "owner", "OWNER")
    github.edit(Ref(REPO, 3), **closed)
    github.edit(answered(github, 4, reactions=(("+1", 1), ("-1", 1))), duplicate_of=Ref(REPO, 2), **closed)
    github.edit(answered(github, 5), **closed)
    answered(github, 6, by="stranger", reactions=(("+1", 9),))
    answered(github, 7, created_at=day(7))
    for number in range(10, 70):
        github.put(thread(number))

    found = json.loads(run("report", "--repo", REPO, "--json").stdout)
    totals = ("comments", "thumbs_up", "thumbs_down", "closed_as_suggested", "closed_as_other")
    assert [found[each] for each in totals] == [4, 3, 1, 2, 1]
    text = run("report", "--repo", REPO, "--days", 10_000).stdout
    assert "5 comments" in text
    assert f"{REPO}/issues/4#issuecomment-" in text


def test_it_needs_a_repository_that_exists(github):
    assert run("report").exit_code == 2
    assert "no repository" in run("report", "--repo", REPO).stderr
