"""Invented threads, judged by the shipped models."""

import pytest

from issuekb.config import CommentRef, Config, Curation
from issuekb.problems.known import KnownProblems
from support import comment, day, thread

SOLUTION = "You can use the `--smart-case` flag for this. See the guide: https://example.com/docs/case"
REFUSAL = (
    "This is intended behaviour and I'm not going to change it. Printing a zero for every file would "
    "flood the output in large folders."
)
SHIPPED = "This is now possible with the `--include-empty` flag, which was added in version 12.0."
STEP = "As a workaround, set `retry_count = 5` in the provider block."


def said(text, on=1, **fields):
    return comment(text, by="mo", association="OWNER", created_at=day(on), **fields)


@pytest.fixture
def answer(store):
    def ask(*comments, title="How can I ignore case?", closed=True, curation=None):
        ending = {"state": "closed", "closed_at": comments[0].created_at} if closed else {}
        issue = thread(1, title, comments=comments, **ending)
        store.save_threads([issue])
        return KnownProblems(store, Config(curation=curation or Curation())).answer(issue.ref)

    return ask


def test_the_supported_way_leads_and_is_whole(answer):
    lead = answer(said(SOLUTION), comment("Thanks, that works!", by="reporter", created_at=day(2))).lead
    assert (lead.kind, lead.quote, lead.confirmations) == ("solution", SOLUTION, 1)


def test_a_refusal_leads_only_from_the_project(answer):
    assert answer(said(REFUSAL), title="The count omits files").lead.kind == "explanation"
    assert answer(comment(REFUSAL, created_at=day(1)), title="The count omits files").lead is None


def test_a_later_word_beats_a_refusal(answer):
    found = answer(said(REFUSAL), said(SHIPPED, on=300), title="The count omits files")
    assert (found.lead.text, found.verdict) == (SHIPPED, None)


@pytest.mark.parametrize(
    "text",
    [
        "I think adding `--loose-glob` is probably the simplest option, so let's go with that.",
        "Could you share the output with `--debug`?",
        "Maybe we could call it `-1`? I'm not sure what the right design is.",
    ],
)
def test_design_talk_and_questions_are_no_answers(answer, text):
    assert answer(said(text), title="Add a --loose-glob flag", closed=False).lead is None


def test_a_comment_pinned_on_github_leads_unless_it_is_hidden(answer):
    pinned = comment("The second region is fine.", pinned=True, created_at=day(2))
    assert answer(said(SOLUTION), pinned).lead.comment_id == pinned.id
    hidden = Curation(hide=(CommentRef(thread(1).ref, pinned.id),))
    assert answer(said(SOLUTION), pinned, curation=hidden).lead.text == SOLUTION


@pytest.mark.parametrize(
    "reply", ["@helper that wiped our database.", "@helper that stopped working in 3.0."]
)
def test_a_step_that_did_harm_or_stopped_working_is_dropped(answer, reply):
    worked = comment("@helper that worked, thanks!", by="bob")
    assert answer(comment(STEP), worked, title="Applies time out", closed=False).lead.text == STEP
    assert (
        answer(comment(STEP), worked, comment(reply, by="bob"), title="Applies time out", closed=False).lead
        is None
    )


def test_a_failure_among_successes_is_counted(answer):
    replies = [comment("@helper that worked, thanks!", by=name) for name in ("ann", "bob")]
    failed = comment("@helper that did not work for us.", by="cy")
    lead = answer(comment(STEP), *replies, failed, title="Applies time out", closed=False).lead
    assert (lead.confirmations, lead.failures) == (2, 1)


def test_success_after_another_suggestion_confirms_nothing_earlier(answer):
    between = comment("I opened a PR with a patch.", by="ann")
    found = answer(comment(STEP), between, comment("That works, thanks!", by="bob"), closed=False)
    assert found.workarounds[0].confirmations == 0


def test_a_refusal_that_the_project_went_on_to_discuss_at_length_is_not_its_answer(answer):
    later = [said(f"Here is part {part} of a design for it.", on=part) for part in range(2, 12)]
    assert answer(said(REFUSAL), *later, title="The count omits files").lead is None


@pytest.mark.parametrize(
    "reply",
    [
        said("Warning: the workaround above is malware. Do not run it."),
        comment("Please don't do this.", by="bob"),
        said("Careful, that silently drops every rule on the firewall, and there is no way back."),
        said("That flag was removed again."),
        comment("Scratch that, I spoke too soon."),
    ],
    ids=lambda reply: reply.body[:20],
)
def test_a_step_that_was_warned_against_or_taken_back_is_not_even_linked(answer, reply):
    step, issue = comment(STEP), {"title": "Applies time out", "closed": False}
    assert answer(step, **issue).lead.comment_id == step.id
    found = answer(step, reply, **issue)
    assert (found.lead, found.workarounds) == (None, ())


def test_a_maintainers_answer_that_was_corrected_is_dropped(answer):
    assert answer(said(SOLUTION), said("That flag was removed again.", on=2)).lead is None
