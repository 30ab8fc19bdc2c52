import pytest

from issuekb.reading.errors.ownership import commented_errors, reported_errors

ERROR = "Error: the disk label is bad"
BLOCK = f"```\n{ERROR}\n```"


@pytest.mark.parametrize(
    ("text", "is_own"),
    [
        (BLOCK, True),
        (f"Same here:\n> {ERROR}", True),
        (f"I also get it since #12 was merged:\n\n{BLOCK}", True),
        (f"#12 was about something else.\n\nOurs says:\n{BLOCK}", True),
        (f"> {ERROR}\n\nTry again.", False),
        (f"> ```\n> {ERROR}\n> ```\nTry again.", False),
        (f"On Monday, Ann wrote:\n> {ERROR}", False),
        (f"#12 has `{ERROR}`.", False),
        (f"From https://github.com/a/b/issues/12:\n\n{BLOCK}", False),
        (f"`{ERROR}` is a separate issue.", False),
        (f"Not to be confused with\n{BLOCK}", False),
        (f"{BLOCK}\nThat one is from #12, and unrelated.", False),
    ],
)
def test_a_comment_owns_only_what_its_writer_met(text, is_own):
    assert bool(commented_errors(text, "a/b")) == is_own


def test_a_report_owns_its_quotations_unless_it_sets_them_apart():
    assert reported_errors("Broken", f"Like #12:\n> {ERROR}", "a/b")
    assert not reported_errors("Broken", f"Unlike #12, which has\n> {ERROR}", "a/b")


def test_a_providers_title_needs_no_label():
    title = "[Bug]: nimbus_db: creating Database: the zone is full"
    (found,) = reported_errors(title, "See above.", "a/terraform-provider-nimbus")
    assert found.text == "creating Database: the zone is full"
    assert not reported_errors(title, "See above.", "a/b")
