import json
from pathlib import Path

import pytest

from issuekb.config import load_config
from issuekb.config.triggers import has_phrase, words_of
from issuekb.failure import IssuekbError
from support import curate


def loaded(*triggers, more=""):
    curate(f'[[curation.answers]]\nissue = 1\ntext = "Do this."\ntriggers = {json.dumps(triggers)}\n{more}')
    return load_config(Path("issuekb.toml")).curation.answers[0]


@pytest.mark.parametrize(
    ("trigger", "text", "fires"),
    [
        ("vault name is taken", "│ Error: Vault name\r\n│ is TAKEN.", True),
        ("can't read `lock_file`", "can’t read 'lock_file'", True),
        ("vault name is taken", "vault name is not taken", False),
        ("name is taken", "the hostname is taken", False),
        ("acme_disk", "acme_disk_policy", False),
        ("acme_disk", "with _acme_disk.main_", True),
        ("hangs on 4.2.0", "Hangs on v4.2.0.", True),
        ("hangs on 4.2", "hangs on 4.2.1", False),
        ("vault * is taken", 'vault "a-b" (eu/1) is taken', True),
        ("vault … is ... taken", "vault is taken", True),
        ("vault * is taken", "is taken: vault", False),
        ("vault * is taken", f"vault {'word ' * 50} is taken", False),
        ("缓存文件被锁定", "运行时缓存文件被锁定了", True),
    ],
)
def test_only_the_words_and_their_order_count(trigger, text, fires):
    assert has_phrase(words_of(text), trigger) == fires


@pytest.mark.parametrize(
    "trigger",
    [
        *(
            "error",
            "*",
            "...",
            "!!",
            "the",
            "plan",
            "4.2.0",
            "doesn't work",
            "Error: * failed",
            "exit code 1",
        ),
        *("No such file or directory (os error 2)", "context deadline exceeded", "crashes after the upgrade"),
    ],
)
def test_a_vague_trigger_is_refused_by_name(trigger):
    with pytest.raises(IssuekbError, match="unrelated reports would have too") as caught:
        loaded("vault name is taken", trigger)
    assert f"#1 in `curation.answers` has the trigger {trigger!r}" in str(caught.value)


def test_a_code_or_two_telling_words_will_do_and_with_a_resource_any_error():
    assert (
        len(loaded("E0308", "QuotaExceeded", "allowed_ips", "missing expected bracket in rule").triggers) == 4
    )
    assert loaded("timeout", more='resource = "acme_disk"').resource == "acme_disk"


@pytest.mark.parametrize(
    ("triggers", "resource", "cause"),
    [
        ((), "acme_disk", "no `triggers`"),
        (("timeout",), "*", "names nothing"),
        (("*",), "acme_disk", "'\\*'"),
    ],
)
def test_a_resource_needs_a_name_and_a_trigger(triggers, resource, cause):
    with pytest.raises(IssuekbError, match=cause):
        loaded(*triggers, more=f'resource = "{resource}"')
