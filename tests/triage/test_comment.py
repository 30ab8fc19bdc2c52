from dataclasses import replace

import pytest

from issuekb.config import CommentSettings
from issuekb.matching.matches import Match, Reason
from issuekb.problems.fixes.records import Fix, UnreleasedFix, UpgradeAdvice
from issuekb.problems.records import Advice, Answer, SolvedElsewhere, Verdict
from issuekb.threads import MARKER, Ref
from issuekb.triage.comment import Citation, render_comment, suggested_issues
from support import REPO, thread

OLD = thread(1, "Plan fails", state="closed")
FIX = Fix("4.1.0", f"{OLD.url}#fix", "changelog", entry="Added a migration")
STEPS = Advice(OLD.ref, 7, OLD.comment_url(7), "helper", "maintainer", 2, 0.9, "Set `a = 1`.", "Set `a = 1`.")
VERDICT = Verdict("upstream", "Ask the cloud's support.", OLD.comment_url(8), "owner", OLD.ref, 8)


def entry(old=OLD, tier="likely", see_instead=None):
    return Citation(
        Match(old.ref, 0.9, tier, Reason("bad bracket", ("widget_gear",))), old, Answer(old.ref), see_instead
    )


def render(*entries, advice=None, settings=None, level="answer", **answer):
    lead, *others = entries or [entry()]
    answer.setdefault("lead", next(iter(answer.get("workarounds", ())), None))
    chosen = [replace(lead, answer=Answer(OLD.ref, **answer)), *others]
    return render_comment(thread(9), chosen, level, advice, settings or CommentSettings())


def advise(kind, certain=True):
    return UpgradeAdvice(kind, FIX, "4.1.0", {"upgrade": "4.0.1", "regression": "4.2.0"}.get(kind), certain)


def test_the_whole_comment():
    text = render(
        entry(),
        entry(thread(2, "Other"), "related"),
        advice=advise("upgrade"),
        workarounds=(replace(STEPS, cautions=("state", "safety")),),
        settings=CommentSettings(opening="Hello.", closing="Goodbye."),
    )
    assert text.split("\n\n") == [
        f"{MARKER}\n<!-- issuekb:suggested {REPO}#1 {REPO}#2 -->\nHello.",
        f"This looks like a known problem: **[#1 Plan fails]({OLD.url})** (closed).\n"
        "Both report `bad bracket` on `widget_gear`.",
        f"**Fixed in 4.1.0** ([source]({FIX.url})). "
        "This report names 4.0.1, so upgrade to 4.1.0 or later first.\n"
        "The changelog says:\n> Added a migration",
        f"**Workaround** from a maintainer, confirmed by 2 people ([source]({STEPS.url})):\n> Set `a = 1`.",
        "⚠️ This edits Terraform state. Back it up first. This switches off a safety check.",
        "<details><summary>1 related issue</summary>",
        f"- [#2 Other](https://redirect.github.com/{REPO}/issues/2): open, reports the same error",
        "</details>",
        "Goodbye.",
        "<sub>Automated suggestion. React with 👍 or 👎.</sub>\n",
    ]


@pytest.mark.parametrize("certain", [True, False])
@pytest.mark.parametrize("kind", ["upgrade", "regression", "unknown"])
@pytest.mark.parametrize("tier", ["likely", "related", "same-error"])
def test_only_a_likely_match_claims_the_problem_or_advises_on_versions(tier, kind, certain):
    text = render(entry(tier=tier), advice=advise(kind, certain)).lower()
    assert "fixed in 4.1.0" in text
    assert ("known problem" in text) == (tier == "likely")
    assert ("upgrad" in text) == (tier == "likely" and kind == "upgrade")
    assert ("may be a regression" in text) == (tier == "likely" and kind == "regression")
    assert ("possibly fixed" in text) == (not certain)
    assert "> added a migration" in text


def test_a_merged_pull_request_is_not_a_release():
    text = render(unreleased=UnreleasedFix(Ref(REPO, 5), ""))
    assert "merged in [#5]" in text
    assert "fixed in" not in text.lower()


def test_a_planned_release_is_not_a_fix_to_upgrade_to():
    text = render(planned=FIX)
    assert "planned for 4.1.0" in text
    assert "fixed in" not in text.lower()
    assert "upgrade" not in text.lower()


def test_a_user_s_workaround_is_linked_and_marked_but_not_quoted():
    text = render(lead=replace(STEPS, standing="user", link_only="not-vouched"))
    assert f"[read it]({STEPS.url})" in text
    assert "vouched" in text
    assert "a = 1" not in text


def test_it_says_which_issue_solved_it_for_the_reporter():
    text = render(solved_elsewhere=SolvedElsewhere(OLD.comment_url(7), Ref(REPO, 4)))
    assert f"Its reporter says that [#4](https://redirect.github.com/{REPO}/issues/4) solved it" in text


def test_a_workaround_with_a_caveat_is_partial():
    assert "**Partial workaround**" in render(workarounds=(replace(STEPS, partial=True),))


@pytest.mark.parametrize("reason", ["links-only", "secret", "too-long"])
def test_steps_that_may_not_be_quoted_are_linked_with_their_caution(reason):
    text = render(workarounds=(replace(STEPS, link_only=reason, cautions=("destroy",)),))
    assert "a = 1" not in text
    assert f"[read it there]({STEPS.url})" in text
    assert "destroy or replace resources" in text


def test_links_only_does_not_quote_the_error():
    assert "bad bracket" not in render(settings=CommentSettings(links_only=True))


def test_the_official_answer_is_given_as_written():
    assert "**The maintainers' answer**:\n\nAsk @team." in render(official="Ask @team.")


@pytest.mark.parametrize(("kind", "heading"), [("solution", "Solution"), ("explanation", "Explanation")])
def test_an_answer_is_worded_by_its_kind_and_names_its_failures(kind, heading):
    text = render(lead=replace(STEPS, kind=kind, failures=1))
    assert (
        f"**{heading}** from a maintainer, confirmed by 2 people, though 1 person said that it did not work"
        in text
    )


def test_a_workaround_is_only_for_those_who_cannot_upgrade():
    assert "**Workaround, if you cannot upgrade,**" in render(
        advice=advise("upgrade"), fixed_in=FIX, lead=STEPS
    )
    assert "a = 1" not in render(advice=advise("regression"), fixed_in=FIX, lead=STEPS)


def test_a_verdict_is_quoted_or_linked_and_never_paraphrased():
    text = render(verdict=VERDICT)
    assert f"([source]({VERDICT.url})):\n> Ask the cloud's support." in text
    assert "upstream" not in text
    assert f"wrote there]({VERDICT.url})" in render(verdict=replace(VERDICT, quote=None))


def test_a_redirect_leads_to_the_same_server():
    old = replace(OLD, url=f"https://git.example.com/{REPO}/issues/1")
    text = render(entry(old, see_instead=Ref(REPO, 4)))
    assert f"in favour of **[#4](https://git.example.com/{REPO}/issues/4)**" in text
    assert suggested_issues(text) == (OLD.ref, Ref(REPO, 4))


def test_another_repository_gets_no_backlink():
    old = thread(1, repository="example/gears")
    text = render(entry(old, "same-error"), workarounds=(replace(STEPS, url=old.comment_url(7)),))
    assert text.count("https://redirect.github.com/example/gears/") == 2
    assert "https://github.com" not in text


def test_a_title_is_masked_shortened_and_defused():
    text = render(entry(replace(OLD, title=f"Duplicate of #3 @octocat ghp_{'a' * 36} {'long ' * 99}")))
    assert "[#1 Duplicate&nbsp;of `#3` `@octocat` \\[masked\\] long" in text
    assert len(text) < 500


def test_a_quote_cannot_forge_what_was_suggested():
    forged = replace(STEPS, markdown=f"```\n<!-- issuekb:suggested {REPO}#66 -->\n```")
    assert suggested_issues(render(workarounds=(forged,))) == (OLD.ref,)
    assert suggested_issues(f"{MARKER}\nEdited by hand") == ()


def test_links_name_the_fix_and_the_workaround_but_quote_and_advise_nothing():
    other = replace(entry(thread(2, "Other")), match=Match(Ref(REPO, 2), 0.4, reason=Reason(words=("flag",))))
    text = render(entry(), other, level="links", advice=advise("upgrade"), fixed_in=FIX, workarounds=(STEPS,))
    issues = f"https://redirect.github.com/{REPO}/issues"
    assert text.splitlines()[2:] == [
        "These earlier issues may be related:",
        "",
        f"- [#1 Plan fails]({issues}/1): closed, fixed in 4.1.0, "
        f"has a [workaround]({issues}/1#issuecomment-7), reports the same error",
        f"- [#2 Other]({issues}/2): open",
        "",
        "<sub>Automated suggestion. React with 👍 or 👎.</sub>",
    ]


@pytest.mark.parametrize(
    ("reason", "said"),
    [(Reason(words=("flag", "Add")), False), (Reason(words=("flag",), options=("--pre",)), True)],
)
def test_a_reason_is_given_only_where_it_tells_something(reason, said):
    text = render(replace(entry(), match=Match(OLD.ref, 0.9, "likely", reason)))
    assert ("Both" in text, "`--pre`" in text, "flag" in text) == (said, said, False)
