from dataclasses import replace

import pytest

from issuekb.config import CommentRef, CommentSettings, Config, Curation, OfficialAnswer
from issuekb.store.database import open_store
from issuekb.sync.refresh import refresh
from issuekb.triage.suggestion import suggest
from reports import BODY, NIMBUS, ORIGINAL, WORKAROUND, WORKAROUND_ID, known_report, novel_report
from support import thread


@pytest.fixture
def sample(sample_db):
    with open_store(sample_db, write=True) as opened:
        yield opened


def test_a_known_problem_gets_the_fix_first_and_then_the_workaround(sample):
    found = suggest(sample, Config(), known_report())
    assert (found.matches[0].ref, found.matches[0].tier, found.reason) == (ORIGINAL, "likely", None)
    assert found.comment.index("upgrade to 4.1.0") < found.comment.index(WORKAROUND)
    assert "Back it up first" in found.comment
    assert set(found.sources) == {CommentRef(ORIGINAL, WORKAROUND_ID)}


def test_a_report_on_the_fixed_version_is_not_told_to_upgrade(sample):
    comment = suggest(sample, Config(), known_report(body=BODY.replace("4.0.1", "4.1.0"))).comment
    assert "may be a regression" in comment
    assert "upgrade to" not in comment


def test_a_new_problem_gets_a_reason_and_no_comment(sample):
    found = suggest(sample, Config(), novel_report())
    assert (found.comment, found.matches) == (None, ())
    assert "No earlier issue" in found.reason


def test_the_config_shapes_the_answer(sample):
    linked = suggest(sample, Config(comment=CommentSettings(links_only=True)), known_report()).comment
    assert f"#issuecomment-{WORKAROUND_ID}" in linked
    assert "\n>" not in linked
    official = Config(curation=Curation(answers=(OfficialAnswer(ORIGINAL, "Run the migration tool."),)))
    assert "Run the migration tool." in suggest(sample, official, known_report()).comment


def test_a_match_that_the_reporter_linked_needs_an_answer_to_add(sample, store):
    report = known_report(body=f"{BODY}\nLooks like #212.")
    assert WORKAROUND in suggest(sample, Config(), report).comment
    bare = replace(
        sample.thread(ORIGINAL), comments=(), milestone=None, closing_pull_requests=(), state="open"
    )
    store.save_threads([bare, *(each for each in sample.threads() if each.number < 200)])
    refresh(store, Config())
    assert suggest(store, Config(), known_report()).comment
    assert suggest(store, Config(), report).reason.startswith("The reporter already linked #212")


def test_a_stored_report_is_not_quoted_back_to_its_writer(sample):
    own = "\n### Workaround\n\nAs a workaround, set `legacy_ips = true` in the provider block.\n"
    report = known_report(body=BODY + own)
    sample.save_threads([report])
    refresh(sample, Config())
    curation = Curation(pin=(CommentRef(report.ref, None),), merge=((ORIGINAL, report.ref),))
    pinned = Config(comment=CommentSettings(answer_threshold=0.1), curation=curation)
    assert "legacy_ips" in suggest(sample, pinned, known_report(301)).comment
    assert "legacy_ips" not in suggest(sample, pinned, report).comment


def test_a_private_repository_shows_elsewhere_only_if_allowed(sample):
    elsewhere = thread(
        1, "Plan fails", BODY.replace("nimbus", "cirrus"), created_at=known_report().created_at
    )
    assert suggest(sample, Config(), elsewhere).matches[0].tier == "same-error"
    assert suggest(sample, Config(), elsewhere, repositories=[]).comment is None
    sample.save_repository(NIMBUS, private=True)
    assert suggest(sample, Config(), elsewhere).comment is None
    assert suggest(sample, Config(), elsewhere, repositories=[NIMBUS]).comment is None
    assert NIMBUS in suggest(sample, Config(allow_private=(NIMBUS.upper(),)), elsewhere).comment
    assert WORKAROUND in suggest(sample, Config(), known_report()).comment
