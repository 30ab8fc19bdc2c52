from dataclasses import replace

import pytest

from issuekb.answers.advice import advice_from
from issuekb.answers.assessment import Assessed
from issuekb.answers.members import Member
from issuekb.config import Curation
from issuekb.service.faq.fitness import faults, with_losses_marked
from support import comment, day, thread

STEP = "Pass `--exclude build` to skip that folder."


def judged(text, before=(), years_old=0, is_fixed=False, **fields):
    reply = comment(text, by="ann", association="OWNER", created_at=day(1))
    source = Member(
        thread(1, body="Can I skip it?", comments=[*before, reply], **fields), Curation(), stored=()
    )
    advice = with_losses_marked(advice_from(source, Assessed(reply.id), "solution", 0.9), source)
    return list(faults(advice, source, years_old, is_fixed=is_fixed))


@pytest.mark.parametrize(
    "text",
    [STEP, f"@reporter {STEP}", f"> Can I skip it?\n\n{STEP}", f"{STEP} See `--maybe` and `@scope/a`."],
)
def test_a_plain_answer_is_fit(text):
    assert judged(text) == []


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Not happening.", "says too little"),
        (f"{STEP}\n\n![shot](https://example.org/a.png)", "cannot be shown whole"),
        (f"As I said above: {STEP}", "leans on the thread"),
        (f"Alternatively, {STEP}", "leans on the thread"),
        (f"{STEP} That is what @bob meant.", "leans on the thread"),
        (f"{STEP}\n\n> Or by name?\n\nNo, never.", "replies to words that are not shown"),
        (f"I'm not sure what you mean. {STEP}", "is unsure"),
        ("Why not `--exclude`?", "is unsure"),
        (f"{STEP} Please share your config.", "asks for more"),
        (f"Please read the manual. {STEP}", "scolds"),
    ],
)
def test_what_does_not_stand_alone_is_not(text, fault):
    assert judged(text) == [fault]


def test_an_answer_to_a_bystanders_own_case_is_not_the_answer():
    own_case = comment("I build on a network drive with links that point back into it. " * 3 + "What then?")
    assert judged(STEP, [own_case]) == ["answers a later comment"]
    details = comment("Here is my whole config, with the three overrides that I forgot. " * 2, by="reporter")
    assert judged(STEP, [details]) == ["answers a later comment"]
    assert judged(f"As a workaround: {STEP}", [details]) == []
    assert judged(STEP, [comment("Is there a workaround?")]) == []


def test_an_answer_goes_out_of_date():
    passing = f"Globs are not supported yet. {STEP}"
    assert judged(passing, years_old=3) == []
    assert judged(passing, years_old=3, state="closed") == ["was true for a while"]
    assert judged(f"{STEP} We will fix the default.", state="closed") == ["promises a change"]
    late = {"state": "closed", "closed_at": day(200)}
    assert judged(STEP, **late) == ["was overtaken"]
    assert judged(STEP, **late, state_reason="not_planned") == judged(STEP, **late, is_fixed=True) == []


def test_an_answer_that_was_corrected_is_not_published():
    step = comment(STEP, by="ann", association="OWNER", created_at=day(1))
    later = comment("That flag was removed again.", by="ann", association="OWNER", created_at=day(2))
    source = Member(thread(1, comments=[step, later]), Curation(), stored=())
    assert list(faults(advice_from(source, Assessed(step.id), "solution", 0.9), source, 0)) == [
        "was corrected"
    ]


@pytest.mark.parametrize(
    ("reply", "by", "closed", "is_published"),
    [
        ("That worked, thanks!", "reporter", None, True),
        ("That skips it, but now my links break.", "reporter", None, False),
        ("That skips it, but now my links break.", "reporter", day(1), True),
        ("Use `--prune` for that.", "bob", day(1), False),
    ],
)
def test_an_answer_must_have_been_the_last_word(reply, by, closed, is_published):
    step = comment(STEP, by="ann", association="OWNER", created_at=day(1))
    later = comment(reply, by=by, association="MEMBER" if by == "bob" else "NONE", created_at=day(2))
    source = Member(thread(1, comments=[step, later], closed_at=closed), Curation(), stored=())
    found = faults(advice_from(source, Assessed(step.id), "solution", 0.9), source, 0)
    assert list(found) == ([] if is_published else ["was not the last word"])


def test_a_passage_that_was_left_out_is_marked():
    reply = comment("The manual says:\n\n> Links are not followed.\n\nSo pass `-L`.")
    source = Member(thread(1, comments=[reply]), Curation(), stored=())
    shown = "The manual says:\n\nSo pass `-L`."
    advice = replace(advice_from(source, Assessed(reply.id), "solution", 0.9), text=shown, markdown=shown)
    marked = with_losses_marked(advice, source)
    assert marked.markdown == "The manual says:\n\n[…]\n\nSo pass `-L`."
    assert "has lost a part" in faults(marked, source, 0)
