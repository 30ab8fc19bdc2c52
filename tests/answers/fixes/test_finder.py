import pytest
from hypothesis import given
from hypothesis import strategies as st

from issuekb.answers.answer import Answerer
from issuekb.answers.fixes.upgrade import upgrade_advice
from issuekb.config import Config
from issuekb.threads import PullRequest
from support import comment, day, thread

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
        return Answerer(store, Config()).answer_threads(
            thread(1, comments=comments, repository=PROVIDER, **fields)
        )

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


@pytest.mark.parametrize("fields", [{"pull": 60, "milestone": "v2.3.0"}, {"pull": 99, "merged": 100}])
def test_merged_is_not_released(answer, fields):
    found = answer(said("Fixed in 2.3.0."), **fields)
    assert (found.fixed_in, found.unreleased.pull_request.number) == (None, fields["pull"])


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
    return thread(2, body=f"Terraform v9.9.9\n+ provider registry.terraform.io/example/acme v{version}")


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
    assert upgrade_advice(answer(pull=50), thread(2, body="Terraform v1.5.0")).kind == "unknown"
    assert upgrade_advice(answer(), report("1.0.0")) is None


def test_nobody_is_sent_to_an_older_release(answer):
    known = answer(pull=50)

    @given(st.tuples(st.integers(0, 3), st.integers(0, 11), st.integers(0, 2)))
    def check(numbers):
        advice = upgrade_advice(known, report(".".join(map(str, numbers))))
        assert (advice.kind == "upgrade") == (tuple(map(int, advice.version.split("."))) > numbers)

    check()
