import pytest

from issuekb.reading.sentences.reader import read_comment
from issuekb.reading.sentences.targets import fixing_pulls, fixing_release

PROVIDER = "example/terraform-provider-acme"


def read(text):
    named = (fixing_release(each, PROVIDER) for each in read_comment(text, PROVIDER))
    return [(str(each.version), each.is_promised) for each in named if each]


@pytest.mark.parametrize(
    "text",
    [
        "We corrected this in version 2.4.0.",
        "Corrected in 2.4.0.",
        "I patched the crash in `v2.4.0`.",
        "The fix is now out in v2.4.0.",
        "It's live in acme 2.4.0!",
        "The fix for this went out with release 2.4.0.",
        "We shipped a fix in terraform-provider-acme v2.4.0.",
        "Fixed by #12 and released as v2.4.0.",
        f"Fixed by https://github.com/{PROVIDER}/pull/12 in 2.4.0.",
        f"I released this in https://github.com/{PROVIDER}/releases/tag/v2.4.0",
        "This is now fixed (in v2.4.0).",
        "This regression was fixed in 2.4.0.",
        "The plan error was resolved in 2.4.0.",
        "This is available from 2.4.0 onwards.",
        "This is supported as of 2.4.0.",
        "Version 2.4.0 fixes this.",
        "v2.4.0 is out and has the fix.",
        "Thanks! 2.4.0 has been released with a fix.",
        "Please upgrade to 2.4.0, which resolves the issue.",
        "As of 2.4.0 this is fixed.",
        "I believe this was fixed in 2.4.0 -- could you try?",
    ],
)
def test_a_release_that_is_out(text):
    assert read(text) == [("2.4.0", False)]


@pytest.mark.parametrize("version", ["0.0.1a19", "2.0.0rc1", "2.0.0-beta.3", "1.2.0.post1"])
def test_a_version_keeps_its_suffix(version):
    assert read(f"Fixed in v{version}.") == [(version, False)]


@pytest.mark.parametrize(
    "text", ["This will go out in 2.4.0.", "Merged; it goes out in v2.4.0.", "2.4.0 will fix this."]
)
def test_a_promise(text):
    assert read(text) == [("2.4.0", True)]


@pytest.mark.parametrize(
    "text",
    [
        "We _may_ have fixed this in 2.4.0.",
        "This wasn't corrected in 2.4.0.",
        "Does 2.4.0 fix this?",
        "That should have been included in 2.4.0.",
        "This was fixed in 2.4.0 but then reverted.",
        "The default was added in 2.4.0.",
        "2.4.0 is out now.",
        "2.4.0 has a fix for the other crash.",
        "Terraform 1.9.2 fixes this.",
        "It is the system's fault. Upgrading to 13.1 should fix it.",
        "A workaround is available in 2.4.0.",
    ],
)
def test_no_claim(text):
    assert read(text) == []


def test_pull_requests():
    text = "We corrected this in PR #12. Not fixed by #13. Fixed by other/repo#14."
    assert [it for each in read_comment(text, PROVIDER) for it in fixing_pulls(each, PROVIDER)] == [12]
