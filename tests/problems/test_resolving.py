"""Whole threads of the kinds that provider trackers hold. All are invented."""

import json
from dataclasses import replace

import pytest

from issuekb.config import CommentRef, CommentSettings, Config, Curation, OfficialAnswer
from issuekb.problems.known import KnownProblems
from issuekb.render.fields import answer_fields
from issuekb.threads import Ref
from support import REPO, comment, day, index, thread

STEP = "As a workaround, set `retry_count = 5` in the provider block."


@pytest.fixture
def answer(store):
    def ask(*threads, curation=None, **config):
        merge = (tuple(each.ref for each in threads),) if threads[1:] else ()
        config = Config(curation=replace(curation or Curation(), merge=merge), **config)
        index(store, *threads, config=config)
        return KnownProblems(store, config).answer(threads[0].ref)

    return ask


def said(text):
    return comment(text, by="mo", association="MEMBER")


def test_the_first_reply_was_not_enough(answer):
    comments = [
        said('The type changed in 2.0. You will need to pass a list instead:\n\nzones = ["a", "b"]'),
        comment("@mo I did, and it fails like this:\n\nError: cannot read zones", by="reporter"),
        comment("Dropping the cache from the state and importing it again fixed it for us.", by="ann"),
        said("Thanks @ann. You need to remove the cache from the state, change `zones` and import it again."),
        comment("@ann @mo thanks, it works now.", by="reporter"),
        comment("Editing state by hand is not acceptable for us. Please reopen, and see #31.", by="bob"),
    ]
    found = answer(thread(1, comments=comments))
    (best,) = found.workarounds
    assert best.comment_id in (comments[2].id, comments[3].id)
    assert (best.confirmations, best.cautions, best.link_only) == (1, ("state",), None)
    assert found.links == (Ref(REPO, 31),)


def test_a_partial_workaround_pasted_back_by_others(answer):
    steps = (
        "We got around the diff by using the floor function, like so:\n\n"
        "limits = {\n  days = floor(var.days)\n}\n\n"
        "However, the floors have to be removed before any other change is applied."
    )
    comments = [
        comment("As a workaround, have you tried using `reverse()` on the list?", by="ann"),
        comment("We tried that too; maybe the API has its own order?", by="reporter"),
        comment(steps, by="bob"),
        comment(f"{steps}\n\nSame for us, and it is tedious.", by="cy"),
    ]
    (only,) = answer(thread(1, comments=comments)).workarounds
    assert (only.comment_id, only.text, only.partial) == (comments[2].id, steps, True)
    assert "```\nlimits = {\n  days = floor(var.days)\n}\n```" in only.markdown


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Please open a support ticket with the vendor and quote the request ID.", "upstream"),
        ("This is a bug in the storage API.", "upstream"),
        ("This is by design. Names are global.", "by-design"),
        ("I don't think this is intentional.", None),
        ("Is this by design?", None),
        ("It might be an upstream bug.", None),
    ],
)
def test_a_verdict_is_the_maintainers_last_word(answer, text, kind):
    last = said(text)
    found = answer(thread(1, comments=[said("What does the API return?"), last]))
    verdict = found.verdict and (found.verdict.kind, found.verdict.quote, found.verdict.comment_id)
    assert verdict == (kind and (kind, text, last.id))
    assert found.workarounds == ()


def test_no_verdict_from_a_stranger_or_once_taken_back(answer):
    assert answer(thread(1, comments=[comment("This is by design.")])).verdict is None
    assert answer(thread(2, comments=[said("This is by design."), said("I was wrong.")])).verdict is None


def test_closed_in_favour_of_an_issue_that_is_not_stored(answer):
    closing = said("Closing this in favour of #900.")
    fields = answer_fields(answer(thread(1, comments=[closing], state="closed", closed_at=day(1))))
    assert (fields["see_instead"], fields["verdict"]["kind"]) == (f"{REPO}#900", "tracked-elsewhere")
    assert json.loads(json.dumps(fields))["workarounds"] == []


def test_help_in_another_repository_is_a_link(answer):
    note = comment("other/starter#4 helped me fix this. But the next step is failing now.", by="reporter")
    fields = answer_fields(answer(thread(1, comments=[note])))
    assert (fields["links"], fields["workarounds"]) == (["other/starter#4"], [])
    assert fields["solved_elsewhere"].endswith(str(note.id))


def test_the_best_of_the_group_is_said_once(answer):
    confirmed = comment("Setting `retry_count = 5` fixed it for me.", by="bob")
    different = comment("We worked around it by pinning the provider to 2.3.0.", by="di")
    found = answer(
        thread(1, comments=[comment(STEP), different]),
        thread(2, comments=[confirmed, comment("That worked, thanks!", by="cy")]),
    )
    assert sum("retry_count" in each.text for each in found.workarounds) == 1
    assert len(found.workarounds) == 2
    assert answer(thread(3), thread(4, comments=[confirmed])).workarounds[0].issue.number == 4


def test_a_members_fix_does_not_cover_a_later_version(answer):
    fixed = thread(2, comments=[said("Fixed in 1.2.0.")], state="closed")
    assert answer(thread(1, body="widgets 1.1.0"), fixed).fixed_in.version == "1.2.0"
    assert answer(thread(1, body="widgets 1.3.0"), fixed).fixed_in is None


def test_curation(answer):
    step = comment(STEP)
    own, member = thread(1), thread(2, comments=[step], labels=("spam",))
    assert answer(own, member, curation=Curation(ignore_labels=("Spam",))).workarounds == ()
    assert answer(own, member, curation=Curation(hide=(CommentRef(member.ref, step.id),))).workarounds == ()
    official = Curation(answers=(OfficialAnswer(member.ref, "Use v2."),))
    assert answer(own, member, curation=official).official == "Use v2."


def test_links_only_quotes_nothing(answer):
    settings = CommentSettings(links_only=True)
    assert answer(thread(1, comments=[said(STEP)]), comment=settings).workarounds[0].quote is None
    assert answer(thread(2, comments=[said("This is by design.")]), comment=settings).verdict.quote is None


def test_an_error_that_several_reports_share_comes_before_a_stray_one(answer):
    stray, shared = "the gateway refused the token", "cannot decode the list of zones"
    found = answer(
        thread(1, body=f"Error: {stray}\n\nError: {stray}"),
        *(thread(number, body=f"Error: {shared}") for number in (2, 3)),
    )
    assert found.errors == (shared, stray)


def test_an_official_answer_leaves_only_pinned_workarounds(answer):
    pinned = comment("We worked around it by pinning the provider to 2.3.0.", by="di")
    issue = thread(1, comments=[comment(STEP), pinned])
    curation = Curation(
        answers=(OfficialAnswer(issue.ref, "Use v2."),), pin=(CommentRef(issue.ref, pinned.id),)
    )
    assert [each.comment_id for each in answer(issue, curation=curation).workarounds] == [pinned.id]


def test_errors_in_comments_count_unless_only_one_bystander_met_them(answer):
    later, common, stray = "the gateway refused the token", "cannot decode the zones", "the disk label is bad"
    comments = [
        comment(f"Error: {later}", by="reporter"),
        comment(f"Error: {stray}", by="ann"),
        comment(f"Error: {stray}", by="bob", minimized=True),
        *(comment(f"Error: {common}", by=name) for name in ("ann", "bob")),
    ]
    assert answer(thread(1, comments=comments)).errors == (common, later)
