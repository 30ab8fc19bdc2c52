import time

import pytest

from fake_github import ACTIONS_TOKEN
from fake_github.faults import REPLIES
from issuekb.failure import IssuekbError
from issuekb.github.client import Inaccessible, Postponed, Reply, Unavailable, connect
from issuekb.github.repository import look_up
from support import REPO


@pytest.fixture
def waits(github):
    github.repository(REPO)
    return []


@pytest.fixture
def client(github, waits):
    return connect(sleep=lambda seconds: (waits.append(seconds), github.sleep(seconds)))


def ask(client):
    return look_up(client, REPO, "CHANGELOG.md").name


@pytest.mark.parametrize("fault", [*REPLIES, "cut-short", "partial"])
def test_a_read_is_repeated_after_any_fault(github, client, fault):
    github.faults.upcoming = [fault, fault]
    assert ask(client) == REPO
    assert len(github.requests) == 3


@pytest.mark.parametrize(
    ("fault", "expected"),
    [(f"secondary-{status}", [1, 1]) for status in (200, 403, 429)]
    + [(f"bare-{status}", [60, 120]) for status in (403, 429)],
)
def test_a_secondary_limit_is_waited_out_as_asked_or_else_for_a_minute(
    github, client, waits, fault, expected
):
    github.faults.upcoming = [fault, fault]
    ask(client)
    assert waits == expected


@pytest.mark.parametrize("kind", ["RATE_LIMITED", "RATE_LIMIT"])
def test_the_hourly_limit_is_waited_out_only_near_its_end(github, client, waits, kind):
    github.points_per_hour, github.limit_error = 1, kind
    ask(client)
    with pytest.raises(Postponed, match=r"rate limit.*again in 6[01] min"):
        ask(client)
    assert not waits
    github.sleep(3500)
    assert ask(client) == REPO
    assert waits == [pytest.approx(95, abs=10)]


def test_the_hourly_rest_limit_is_separate(github, client):
    github.requests_per_hour = 0
    with pytest.raises(Postponed):
        client.rest("GET", f"/repos/{REPO}/git/blobs/0")
    assert ask(client) == REPO


def test_no_wait_passes_the_deadline(github, client, waits):
    github.faults.upcoming = ["bare-429", "bare-429"]
    with client.until(time.monotonic() + 30), pytest.raises(Postponed):
        ask(client)
    ask(client)
    assert waits == [60]


def test_an_outage_ends_in_a_message(github, client, waits):
    github.faults.upcoming = ["500"] * 20
    with pytest.raises(Unavailable, match="HTTP 500"):
        ask(client)
    assert waits == [1, 2, 4, 8, 16]


def test_an_address_that_never_answers_fails_soon(github, client, waits):
    github.faults.upcoming = ["dropped"] * 20
    with pytest.raises(Unavailable, match=r"Cannot reach 127\.0\.0\.1"):
        ask(client)
    assert waits == [1]


def test_a_rejected_token_is_not_tried_again_or_shown(github, client):
    del github.tokens[ACTIONS_TOKEN]
    with pytest.raises(IssuekbError, match="rejected the token") as caught:
        ask(client)
    assert ACTIONS_TOKEN not in str(caught.value)
    assert len(github.requests) == 1


def test_the_servers_words_stay_text(client):
    reply = Reply(403, {}, {"message": f"no {ACTIONS_TOKEN}\n::error::x ###[error]y \x1b[2J"})
    message = str(client.refusal(reply, "act", "Advice."))
    assert not any(part in message for part in (ACTIONS_TOKEN, "\n", "##[", "\x1b"))


@pytest.mark.parametrize(("guard", "reason"), [("single-sign-on", "SAML"), ("allow-list", "IP allow list")])
def test_an_organisations_refusal_is_passed_on(github, client, guard, reason):
    github.repository(REPO).guard = guard
    with pytest.raises(Inaccessible, match=f"{REPO}.*{reason}") as caught:
        ask(client)
    assert ("spelling" in str(caught.value), len(github.requests)) == (False, 1)


def test_a_dripping_reply_is_given_up_and_asked_for_again(github, client, monkeypatch):
    monkeypatch.setattr("issuekb.github.client._REPLY_SECONDS", 2)
    github.faults.upcoming = ["drip"]
    assert ask(client) == REPO
