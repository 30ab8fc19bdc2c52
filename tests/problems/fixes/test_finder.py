from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from issuekb.config import Config, Curation
from issuekb.problems.fixes.upgrade import upgrade_advice
from issuekb.problems.known import KnownProblems
from issuekb.store.releases import ReleaseTables
from issuekb.threads import ChangelogFile, PullRequest, ReleaseNote
from support import comment, day, index, thread

PROVIDER = "example/terraform-provider-acme"
CHANGELOG = """
## 2.3.0 (Unreleased)
BUG FIXES:
* `acme_disk` - fix a crash (#60)
## 1.9.1 (March 20, 2024)
BUG FIXES:
* `acme_queue` - keep tags (#50)
* `acme_topic` - keep labels (#51)
## 2.2.0 (March 1, 2024)
NOTES:
* a known problem remains (#1)
BUG FIXES:
* `acme_queue` - keep tags (#50)
* `acme_queue` - `dead_letter` is read back (#52)
## 2.1.0 (December 1, 2023)
BUG FIXES:
* `acme_queue` - `max_size` is read back (#40)
"""


@pytest.fixture
def answer(store):
    store.save_repository(PROVIDER, changelog=CHANGELOG)

    def ask(*comments, pull=None, merged=30, **fields):
        pulls = (PullRequest(pull, day(merged) if merged else None),) if pull else ()
        fields = {"state": "closed", "closed_at": day(30), "closing_pull_requests": pulls, **fields}
        issue = thread(1, comments=comments, repository=PROVIDER, **fields)
        store.save_threads([issue])
        return KnownProblems(store, Config()).alone(issue.ref).answer

    return ask


def said(text):
    return comment(text, by="mo", association="MEMBER")


def test_from_pull_request_to_changelog(answer):
    fix = answer(pull=50).fixed_in
    assert (fix.version, fix.backports, fix.entry) == ("2.2.0", ("1.9.1",), "`acme_queue` - keep tags (#50)")
    assert fix.url == f"https://github.com/{PROVIDER}/blob/HEAD/CHANGELOG.md#220-march-1-2024"
    assert answer(said("Fixed by #52.")).fixed_in.version == "2.2.0"


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"pull": 50, "merged": None},
        {"pull": 99},
        {"pull": 50, "state": "open", "state_reason": "reopened"},
        {"milestone": "v2.2.0", "state_reason": "not_planned"},
        {"milestone": "v2.2.0", "state": "open"},
        {"milestone": "v2.3.0"},
        {"milestone": "Backlog"},
    ],
)
def test_closed_does_not_mean_fixed(answer, fields):
    found = answer(**fields)
    assert (found.fixed_in, found.possibly_fixed_in, found.unreleased) == (None, None, None)


def test_merged_is_not_released(answer):
    found = answer(pull=99, merged=100)
    assert (found.fixed_in, found.unreleased.pull_request.number) == (None, 99)


@pytest.mark.parametrize("fields", [{"pull": 60, "milestone": "v2.3.0"}, {"pull": 99, "merged": 100}])
def test_a_maintainers_word_on_merging_does_not_outweigh_an_unreleased_heading(answer, fields):
    assert summary(answer(said("Fixed in 2.3.0."), **fields)) == (
        "planned",
        "2.3.0",
        "changelog" if "milestone" in fields else "maintainer",
    )


def test_milestones_bots_and_maintainers(answer):
    bot = comment(
        "This functionality has been released in [v2.2.0 of the Terraform Provider](x).", by="a[bot]"
    )
    fixes = [
        each.fixed_in
        for each in (answer(milestone="v2.2.0"), answer(bot), answer(said("Fixed in `v2.2.0`.")))
    ]
    assert [(fix.version, fix.evidence) for fix in fixes] == [
        ("2.2.0", "milestone"),
        ("2.2.0", "release-bot"),
        ("2.2.0", "maintainer"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "This was not fixed in 2.2.0.",
        "Is this fixed in 2.2.0?",
        "This was fixed in Terraform 1.5.0.",
        "This was fixed in 1.5.0 of the SDK.",
        "The [client](https://github.com/other/client/pull/3) was fixed in 1.5.0.",
        "This will be fixed in 2.3.0.",
        "> Fixed in 2.2.0\n\nNo.",
    ],
)
def test_not_claims(answer, text):
    assert answer(said(text)).fixed_in is None


def test_strangers_cannot_name_a_fix_but_can_dispute_one(answer):
    assert answer(comment("Fixed in 2.2.0.")).fixed_in is None
    assert answer(comment("Still happening on 2.2.0.", created_at=day(90)), pull=50).fixed_in is None
    assert answer(comment("Still happening on 2.1.0.", created_at=day(90)), pull=50).fixed_in


def test_only_a_later_entry_with_resource_and_attribute_is_possible(answer):
    def possible(attribute):
        body = f'```hcl\nresource "acme_queue" "a" {{\n  {attribute} = 1\n}}\n```'
        return answer(title=f"acme_queue: {attribute} drifts", body=body).possibly_fixed_in

    assert possible("dead_letter").entry == "`acme_queue` - `dead_letter` is read back (#52)"
    assert possible("max_size") is None
    assert possible("other_thing") is None


def report(version):
    body = f"Terraform v9.9.9\n+ provider registry.terraform.io/example/acme v{version}"
    return thread(2, body=body, repository=PROVIDER)


@pytest.mark.parametrize(
    ("pull", "version", "kind", "named"),
    [
        (50, "2.1.0", "upgrade", "2.2.0"),
        (50, "2.2.0", "regression", "2.2.0"),
        (50, "2.10.0", "regression", "2.2.0"),
        (50, "1.8.0", "upgrade", "1.9.1"),
        (50, "1.9.1", "regression", "1.9.1"),
        (51, "2.2.0", "unknown", "1.9.1"),
    ],
)
def test_upgrade_advice(answer, pull, version, kind, named):
    advice = upgrade_advice(answer(pull=pull), report(version))
    assert (advice.kind, advice.version, advice.reported) == (kind, named, version)


def test_terraforms_version_is_not_the_providers(answer):
    assert (
        upgrade_advice(answer(pull=50), thread(2, body="Terraform v1.5.0", repository=PROVIDER)).kind
        == "unknown"
    )
    assert upgrade_advice(answer(), report("1.0.0")) is None


def test_nobody_is_sent_to_an_older_release(answer):
    known = answer(pull=50)

    @given(st.tuples(st.integers(0, 3), st.integers(0, 11), st.integers(0, 2)))
    def check(numbers):
        advice = upgrade_advice(known, report(".".join(map(str, numbers))))
        assert (advice.kind == "upgrade") == (tuple(map(int, advice.version.split("."))) > numbers)

    check()


def test_another_repositorys_issue_gives_no_version_advice(answer):
    assert upgrade_advice(answer(pull=50), replace(report("2.1.0"), repository="example/other")) is None


def summary(answer):
    fix = answer.fixed_in or answer.planned or answer.possibly_fixed_in
    return fix and (
        "fixed" if answer.fixed_in else "planned" if answer.planned else "possibly",
        fix.version,
        fix.evidence,
    )


def test_a_fix_names_the_thread_and_the_comment_that_it_rests_on(store):
    claim = said("Fixed in 2.2.0.")
    other = thread(2, comments=[claim], state="closed")
    own = thread(1, comments=[said("Duplicate of #2")], state="closed")
    index(store, own, other)
    answer = KnownProblems(store, Config()).answer(own.ref)
    assert (answer.fix_from, answer.fixed_in.issue, answer.fixed_in.comment_id) == (
        other.ref,
        other.ref,
        claim.id,
    )


def test_gh_does_not_say_whether_a_pull_request_was_merged_but_the_changelog_does(answer):
    def closed_by(number):
        return answer(closing_pull_requests=(PullRequest(number, merge_is_known=False),))

    assert summary(closed_by(50)) == ("fixed", "2.2.0", "changelog")
    assert summary(closed_by(60)) == ("planned", "2.3.0", "changelog")
    assert (summary(closed_by(99)), closed_by(99).unreleased) == (None, None)


NOTICE = "This has been released in version 2.2.0 of the provider."


@pytest.mark.parametrize(
    ("by", "association", "text", "expected"),
    [
        ("github-actions", "NONE", NOTICE, "fixed"),
        ("acme-bot", "COLLABORATOR", "Addressed in PR #7 and shipped in release v2.2.0.", "fixed"),
        (
            "acme-release-bot",
            "NONE",
            ":tada: This issue has been resolved in version 2.2.0 :tada:",
            "possibly",
        ),
        ("acmebot", "CONTRIBUTOR", NOTICE, "possibly"),
        ("ghost", "NONE", NOTICE, "possibly"),
        ("ghost", "NONE", "Fixed in 2.2.0 for me.", None),
        ("stranger", "NONE", NOTICE, None),
        ("stranger-bot", "NONE", NOTICE.replace("2.2.0", "9.9.9"), None),
        ("echo[bot]", "NONE", f"> {NOTICE}", None),
    ],
)
def test_whose_release_notice_counts(answer, by, association, text, expected):
    found = summary(answer(comment(text, by, association)))
    assert found == (expected and (expected, "2.2.0", "release-bot"))


def test_a_name_like_a_bots_overrides_nothing_until_the_config_lists_it(store, answer):
    notice = comment(NOTICE, "acme-bot")
    assert summary(answer(notice, milestone="2.1.0")) == ("fixed", "2.1.0", "milestone")
    assert summary(answer(notice, state="open")) is None
    listed = KnownProblems(store, Config(curation=Curation(maintainers=("acme-bot",))))
    closed = thread(1, comments=[notice], repository=PROVIDER, state="closed")
    store.save_threads([closed])
    assert summary(listed.answer(closed.ref)) == ("fixed", "2.2.0", "release-bot")


def mentions(*numbers, merged=29):
    return {"mentioning_pull_requests": tuple(PullRequest(each, day(merged)) for each in numbers)}


def test_a_mention_gives_possibly_at_most_and_never_displaces_a_fix(answer):
    assert summary(answer(**mentions(52, 99))) == ("possibly", "2.2.0", "mention")
    assert summary(answer(state="open", **mentions(52))) == ("possibly", "2.2.0", "mention")
    assert summary(answer(milestone="2.1.0", **mentions(52))) == ("fixed", "2.1.0", "milestone")


@pytest.mark.parametrize(
    "fields",
    [
        mentions(60),
        mentions(99),
        mentions(52, merged=0),
        mentions(52, merged=60),
        {**mentions(52), "state_reason": "not_planned"},
        {**mentions(52), "state_reason": "duplicate"},
        {**mentions(52), "state": "open", "state_reason": "reopened"},
        {**mentions(49, 50, 51, 52), "state": "open"},
        {**mentions(52), "body": "Provider version 2.2.0"},
    ],
)
def test_mentions_that_say_nothing(answer, fields):
    assert summary(answer(**fields)) is None


def test_a_mention_can_be_disputed(answer):
    assert summary(answer(comment("Still happening on 2.2.0.", created_at=day(90)), **mentions(52))) is None


def test_an_older_changelog_is_read_and_linked(store, answer):
    files = [ChangelogFile("CHANGELOG.md", CHANGELOG), ChangelogFile("old/v0 .md", "## 0.9.0\n* mend (#9)")]
    ReleaseTables(store).save_changelogs(PROVIDER, files)
    assert answer(pull=9).fixed_in.url == f"https://github.com/{PROVIDER}/blob/HEAD/old/v0%20.md#090"


def test_release_notes_name_a_fix_and_a_beta_gives_way_to_its_release(store, answer):
    line = f"* Mend it by @mo in https://github.com/{PROVIDER}/pull/70"
    beta = ReleaseNote("v3.0.0-beta1", day(90), line)
    ReleaseTables(store).save_notes(PROVIDER, [beta])
    assert summary(answer(pull=70)) == ("fixed", "3.0.0-beta1", "release-notes")
    assert summary(answer(milestone="2.3.0")) == ("planned", "2.3.0", "milestone")
    credit = "## New Contributors\n* @al made their first contribution in #71"
    final = ReleaseNote("v3.0.0", day(99), f"## Release notes\n{line}\n* Mend more (#1)\n{credit}")
    ReleaseTables(store).save_notes(PROVIDER, [beta, final])
    fix = answer(pull=70).fixed_in
    assert (fix.url, fix.backports) == (f"https://github.com/{PROVIDER}/releases/tag/v3.0.0", ())
    assert summary(answer()) == ("fixed", "3.0.0", "release-notes")
    assert "contribution" not in answer(pull=71).fixed_in.entry


def test_a_release_on_github_outruns_a_changelog_that_still_says_unreleased(store, answer):
    ReleaseTables(store).save_notes(PROVIDER, [ReleaseNote("v2.3.0", day(99), "* fix a crash (#60)")])
    assert summary(answer(pull=60)) == ("fixed", "2.3.0", "release-notes")


@pytest.mark.parametrize(("version", "is_out"), [("2.3.0", False), ("3.0.0", False), ("3.4.1", True)])
def test_a_changelog_that_was_given_up_does_not_silence_maintainers(answer, version, is_out):
    claim = replace(said(f"Fixed in {version}."), created_at=day(900))
    assert bool(answer(claim).fixed_in) is is_out


def test_a_change_that_was_reverted_is_no_fix(store, answer):
    reverts = "* Revert the new cache (#50)\n* Revert the old default (#51)"
    log = f"## 2.1.0 (2024-03-01)\n{reverts}\n## 2.0.0\n* Cache (#50)"
    store.save_repository(PROVIDER, changelog=log)
    assert (summary(answer(pull=50)), answer(pull=51).fixed_in.version) == (None, "2.1.0")


ADDITIONS = """
## 2.5.0 (May 1, 2024)
FEATURES:
* **New Resource:** `acme_satellite` (#80)
* **New Data Source:** `acme_queue` (#81)
* Add the `--dry-run` flag (#82)
* The `--force` flag now asks first (#83)
ENHANCEMENTS:
* `acme_queue` - support for the `retry_policy` block (#84)
* resource/acme_topic: Add `dead_letter_queue_enabled` argument to the `delivery_rules` block (#85)
* `acme_disk` - add support for `acme_key` (#86)
## 2.0.0 (June 1, 2023)
FEATURES:
* **New Resource:** `acme_queue` (#2)
* **New Resource:** `acme_topic` (#3)
"""


@pytest.mark.parametrize(
    ("title", "fields", "line"),
    [
        ("Support for acme_satellite", {}, 80),
        ("acme_satellite", {"labels": ("enhancement",)}, 80),
        ("New data source: acme_queue", {}, 81),
        ("Add a --dry-run option", {}, 82),
        ("acme_queue: add `retry_policy`", {}, 84),
        ("[Enhancement]: dead letter queue on acme_topic", {}, 85),
        (
            "Support for retries",
            {"body": 'Affected resource:\n\nresource "acme_queue" "a"\n\nA `retry_policy`'},
            84,
        ),
        ("New data source: acme_satellite", {}, None),
        ("Add a --force option", {}, None),
        ("acme_queue: add `colour`", {}, None),
        ("acme_topic: add `retry_policy`", {}, None),
        ("acme_topic: allow more `delivery_rules`", {}, None),
        ("Support for acme_key", {}, None),
        ("acme_satellite crashes", {}, None),
        ("Support for acme_satellite", {"created_at": day(200)}, None),
        ("Support for acme_satellite", {"state": "closed", "state_reason": "not_planned"}, None),
    ],
)
def test_a_request_that_a_later_entry_adds_was_possibly_shipped(store, answer, title, fields, line):
    store.save_repository(PROVIDER, changelog=ADDITIONS)
    found = answer(title=title, **{"state": "open", **fields})
    assert summary(found) == (line and ("possibly", "2.5.0", "added-entry"))
    assert line is None or found.possibly_fixed_in.entry.endswith(f"(#{line})")


@pytest.mark.parametrize(
    "entry",
    [
        "Clarify what `-x` does.",
        "Improve docs for `-x`.",
        "Document `-x`.",
        "Add an example to the usage docs.",
    ],
)
def test_better_docs_fix_only_a_complaint_about_the_docs(store, answer, entry):
    cited = f"[BUG #1](https://github.com/{PROVIDER}/issues/1):"
    store.save_repository(PROVIDER, changelog=f"## 2.1.0 (2024-03-01)\n* {cited}\n  {entry}")
    assert answer(title="-x skips files").fixed_in is None
    assert answer(title="The man page is unclear on -x").fixed_in.version == "2.1.0"


@pytest.mark.parametrize(
    ("heading", "status"),
    [
        ("2.3.0 (Unreleased)", "planned"),
        ("2.3.0", "planned"),
        ("2.3.0 (2999-01-01)", "planned"),
        ("2.3.0 (2024-04-01)", "fixed"),
    ],
)
def test_only_a_heading_with_a_past_date_says_that_a_version_is_out(store, answer, heading, status):
    store.save_repository(PROVIDER, changelog=f"## {heading}\n* Mend it (#60)\n## 2.2.0 (2024-03-01)\n")
    assert summary(answer(pull=60)) == (status, "2.3.0", "changelog")
    assert summary(answer(milestone="v2.3.0")) == (status, "2.3.0", "milestone")
    assert bool(upgrade_advice(answer(pull=60), report("2.2.0"))) == (status == "fixed")


@pytest.mark.parametrize(("is_prerelease", "status"), [(True, "planned"), (False, "fixed")])
def test_a_release_is_out_unless_it_is_flagged(store, answer, is_prerelease, status):
    note = ReleaseNote("v3.0.0", day(99), "* Mend it (#70)", is_prerelease)
    ReleaseTables(store).save_notes(PROVIDER, [note])
    assert summary(answer(pull=70)) == (status, "3.0.0", "release-notes")
    assert summary(answer(milestone="3.0.0")) == (status, "3.0.0", "milestone")
    assert summary(answer(said("Fixed in 3.0.0."))) == (status, "3.0.0", "maintainer")


@pytest.mark.parametrize("changelog", ["", "## 2.3.0\n* Mend it (#60)"])
def test_where_no_record_says_a_maintainers_word_does_and_a_milestone_does_not(store, answer, changelog):
    store.save_repository(PROVIDER, changelog=changelog)
    assert summary(answer(milestone="v2.3.0")) == ("planned", "2.3.0", "milestone")
    assert summary(answer(said("This will be fixed in 2.3.0."))) == ("planned", "2.3.0", "maintainer")
    assert summary(answer(said("Fixed in 2.3.0."), pull=60)) == ("fixed", "2.3.0", "maintainer")
