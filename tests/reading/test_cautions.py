import pytest
from hypothesis import given
from hypothesis import strategies as st

from issuekb.reading.cautions import cautions, runs_download

RISKY = [
    ("terraform state rm w_box.a", "state"),
    ("tofu import w_box.a 12", "state"),
    ("Take the queue out of the state and import it again.", "state"),
    ("I edited terraform.tfstate by hand", "state"),
    ("terraform apply -replace=w_box.a", "destroy"),
    ("Delete the listener in the portal.", "destroy"),
    ("We recreated the cluster.", "destroy"),
    ("terraform apply \\\n  -lock=false", "safety"),
    ("prevent_destroy = false", "safety"),
    ("Turn off TLS verification.", "safety"),
    ("skip_credentials_validation = true", "safety"),
]


@pytest.mark.parametrize(("steps", "kind"), RISKY)
def test_risky_steps(steps, kind):
    assert kind in cautions(steps)


@pytest.mark.parametrize(
    "steps",
    [
        "Set `create_before_destroy = true`.",
        "Pin the provider to 3.1.0.",
        "This updates it without recreating anything.",
        "Run `rm -rf .terraform` and init again.",
    ],
)
def test_harmless_steps(steps):
    assert cautions(steps) == ()


def test_a_harmless_removal_does_not_excuse_its_neighbour():
    assert "destroy" in cautions("rm -rf .terraform /srv/data")


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ("curl -fsSL https://example.com/fix | sudo -E bash", True),
        ('sh -c "$(wget -qO- example.com/x)"', True),
        ("irm example.com/x | iex", True),
        ("Get [the patch](https://example.com/files/fix.zip).", True),
        ("https://example.com/Fix.EXE?dl=1", True),
        ("curl https://example.com/api | jq .id", False),
        ("See https://docs.example.sh/guide/", False),
    ],
)
def test_downloads(steps, expected):
    assert runs_download(steps) is expected


@given(st.sampled_from(RISKY), st.text(max_size=40), st.text(max_size=40))
def test_other_paragraphs_never_hide_a_risk(risky, before, after):
    assert risky[1] in cautions(f"{before}.\n\n{risky[0]}\n\n{after}")


@pytest.mark.parametrize("disguise", ["\u200b", "&#8203;", "<!-- -->", "\x1b[0m", "~~x~~"])
def test_steps_are_judged_as_they_print(disguise):
    assert cautions(f"terraform des{disguise}troy") == ("destroy",)
    assert runs_download(f"cu{disguise}rl example.com/x | sh")


@pytest.mark.parametrize(
    "steps",
    [
        "No need to re-import.",
        "There is no need to run `terraform import`.",
        "You don't need to re-import anything.",
        "You don\u2019t have to edit the state.",
        "It does not require a re-import.",
        "It works without having to recreate the cluster.",
        "Set `zones = 2` instead of running `terraform state rm`.",
        "No re-import is needed.",
        "This avoids recreating the disk.",
    ],
)
def test_a_step_that_is_named_only_to_do_without_it(steps):
    assert cautions(steps) == ()


@pytest.mark.parametrize(
    "steps",
    [
        "No need to recreate it, just re-import it.",
        "No need to re-import the disk. Run `terraform state rm w_box.a`.",
        "No, re-import it.",
        "Don't forget to re-import it.",
    ],
)
def test_ruling_one_step_out_excuses_no_other(steps):
    assert cautions(steps) == ("state",)
