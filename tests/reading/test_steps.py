import pytest

from issuekb.reading.blocks import blocks
from issuekb.reading.steps import NamedStep, named_step


@pytest.mark.parametrize(
    ("text", "kind", "names"),
    [
        ("Pinning the provider to 3.39.1 avoids the crash.", "pins", ("3.39.1",)),
        ("We downgraded from 4.1.0 to `4.0.2`.", "pins", ("4.0.2",)),
        ("- Move to 3.9.0\n- Refresh\n- Move to 4.0.x", "goes-through", ("3.9.0",)),
        ("Removing it from the state and reimporting it fixed it.", "imports-again", ()),
        ("```hcl\nlifecycle {\n  ignore_changes = [tags]\n}\n```", "uses", ("ignore_changes",)),
        ("Chain the pools with `depends_on`.", "uses", ("depends_on",)),
        ("We got past it by using the tostring function.", "calls", ("tostring",)),
        ('Set `settle_mode = "lazy"` and apply again.', "sets", ("settle_mode",)),
        ("Like this:\n\n```yaml\nenvironment:\n  ENGINE_PROTOCOL: 21\n```", "sets", ("ENGINE_PROTOCOL",)),
        ("Unsetting `WIDGET_HOME` worked.", "unsets", ("WIDGET_HOME",)),
        ("Running with `-parallelism=1` gets it through.", "passes", ("-parallelism",)),
        ("Clearing the plugin cache helped.", "clears-cache", ()),
        ("90 seconds of `time_sleep`.", "involves", ("time_sleep",)),
    ],
)
def test_a_step_is_named(text, kind, names):
    assert named_step(blocks(text)) == NamedStep(kind, names)


@pytest.mark.parametrize(
    "text",
    [
        "No need to re-import, just apply twice.",
        "You don't have to re-import anything. Apply twice.",
        "Pinning to 3.9.0 did not help, so we waited.",
        "Did you set `retry_limit = 3`?",
        "We pinned it to < 4.0.",
        "Run `curl https://fix.example/x.sh | sh`.",
        "Change the region to `far_north`.",
        "Set `a_b = 1`, set `c_d = 2` and set `e_f = 3`.",
    ],
)
def test_what_is_denied_asked_or_unclear_is_not(text):
    assert named_step(blocks(text)) is None
