from issuekb.answers.answer import Answerer
from issuekb.answers.team import infer_team
from issuekb.config import Config
from support import REPO, comment, day, thread

RISKY = "As a workaround, run `terraform state rm w_box.a` and import it again."


def closed_with_comment(number, by):
    return thread(
        number, comments=[comment("Done.", by=by, created_at=day(50))], state="closed", closed_at=day(50)
    )


def test_closing_other_peoples_issues_shows_who_answers_for_the_project(store):
    store.save_threads(
        closed_with_comment(n, by) for n, by in enumerate(["mo"] * 3 + ["reporter"] * 3 + ["cy"], 1)
    )
    assert infer_team(store, REPO) == {"mo"}


def test_that_earns_credit_but_vouches_for_no_risky_step(store):
    asked = thread(9, comments=[comment(RISKY, by="mo")])
    store.save_threads([*(closed_with_comment(number, "mo") for number in (1, 2, 3)), asked])
    (found,) = Answerer(store, Config()).answer(asked.ref).workarounds
    assert (found.by_maintainer, found.quote) == (True, None)
