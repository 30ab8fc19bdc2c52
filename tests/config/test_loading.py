import re
from dataclasses import fields
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from issuekb.config import CommentRef, CommentSettings, Config, Curation, OfficialAnswer, load_config
from issuekb.failure import IssuekbError
from issuekb.threads import Ref

MANUAL = (Path(__file__).parents[2] / "docs" / "configuration.md").read_text(encoding="utf-8")
FULL = """
repository = "a/b"
model = "some/model"
changelog = "docs/CHANGES.md"
group_threshold = 0.9
allow_private = ["a/secret"]

[comment]
threshold = 1
links_only = true
daily_cap = 5
max_age_days = 1
skip_labels = ["no-bot"]
label = "duplicate?"
opening = "Grüezi"
closing = ""

[curation]
maintainers = ["@ada"]
pin = ["https://git.example.com/c/d/issues/7#issuecomment-3000000000", 8]
hide = ["1#issuecomment-2", "#3#issuecomment-4", "c/d#5#issuecomment-6"]
merge = [[1, "#2", "c/d#3"]]
split = [[1, "https://github.com/a/b/issues/4"]]
ignore_issues = ["9"]
ignore_labels = ["spam"]

[[curation.answers]]
issue = 1
text = '''
Run this.
Then that.
'''
"""


def load(text, encoding="utf-8"):
    Path("kb.toml").write_bytes(text.encode(encoding))
    return load_config(Path("kb.toml"))


def ours(number):
    return Ref("a/b", number)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_every_key(encoding, line_end):
    assert load(FULL.replace("\n", line_end), encoding) == Config(
        "a/b",
        "some/model",
        "docs/CHANGES.md",
        0.9,
        ("a/secret",),
        CommentSettings(1.0, None, True, 5, 1, ("no-bot",), "duplicate?", "Grüezi", None),
        Curation(
            maintainers=("ada",),
            pin=(CommentRef(Ref("c/d", 7), 3_000_000_000), CommentRef(ours(8), None)),
            hide=(CommentRef(ours(1), 2), CommentRef(ours(3), 4), CommentRef(Ref("c/d", 5), 6)),
            answers=(OfficialAnswer(ours(1), "Run this.\nThen that."),),
            merge=((ours(1), ours(2), Ref("c/d", 3)),),
            split=((ours(1), ours(4)),),
            ignore_issues=(ours(9),),
            ignore_labels=("spam",),
        ),
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("modle = 'x'", "unknown key `modle`. Did you mean `model`?"),
        ("[comment]\nlinks-only = true", "`comment.links-only`. Did you mean `links_only`?"),
        ("[comments]", "Did you mean `comment`?"),
        ("zzz = 1", "unknown key `zzz`. The keys are repository"),
        ("pin = [1]", "`pin` belongs under [curation]"),
        ("[comment]\nmodel = 'x'", "`model` belongs at the top"),
        ("comment = 3", "`comment` must be a table"),
        ("repository = 'widgets'", '`repository` must be "owner/name"'),
        ("comment.threshold = 80", "`comment.threshold` must be a number from 0 to 1"),
        ("comment.threshold = nan", "`comment.threshold` must be"),
        ("comment.links_only = 'yes'", "`comment.links_only` must be true or false"),
        ("comment.daily_cap = true", "`comment.daily_cap` must be a whole number"),
        ("curation.maintainers = 'ada'", "`curation.maintainers` must be a list"),
        ("curation.maintainers = ['@org/team']", "logins of single accounts"),
        ("curation.pin = [12]", "`curation.pin` has the bare number 12"),
        ("curation.pin = ['twelve']", "`curation.pin` must be an issue"),
        ("curation.hide = ['a/b#1#issuecomment-x']", "`curation.hide` must be a comment"),
        ("curation.hide = ['https://github.com/a/b/issues/1#discussion_r5']", "must be a comment"),
        ("curation.merge = ['a/b#1', 'a/b#2']", "`curation.merge` must be lists of two or more"),
        ("[[curation.answers]]\nissue = 'a/b#1'", "`curation.answers.text` is missing"),
        ("[[curation.answers]]\ntxt = 'x'", "`curation.answers.txt`. Did you mean `text`?"),
        ("[curation.answers]\ntext = 'x'", "write [[curation.answers]]"),
        ("[curation]\npin = ['a/b#1']\nhide = ['A/b#1']", "name the same workaround"),
        ("[curation]\nmerge = [['a/b#1', 'a/b#2']]\nsplit = [['a/b#2', 'a/b#1']]", "Remove one"),
        ("\nmodel = x", "line 2"),
        pytest.param("a = " + "[" * 100_000, "nested too deeply", id="deep-array"),
        pytest.param("a." * 400_000 + "a = 1", "nested too deeply", id="deep-key"),
        pytest.param("comment.daily_cap = 0x" + "f" * 9000, "`comment.daily_cap` must be", id="long-number"),
        pytest.param("#" * 2_000_000, "over the limit", id="long-file"),
    ],
)
def test_a_fault_is_named(text, message):
    with pytest.raises(IssuekbError, match=rf"kb\.toml.*{re.escape(message)}"):
        load(text)


def test_bare_numbers_fall_back_on_the_environment(monkeypatch):
    monkeypatch.setenv("GITHUB_REPOSITORY", "a/b")
    assert load("curation.ignore_issues = [4]").curation.ignore_issues == (ours(4),)


def test_no_file_means_defaults_unless_one_was_named():
    assert load_config() == Config()
    with pytest.raises(IssuekbError, match=r"Cannot read nowhere\.toml"):
        load_config(Path("nowhere.toml"))


def test_the_manual_has_every_key_and_its_examples_load():
    keys = {each.name for kind in (Config, CommentSettings, Curation) for each in fields(kind)}
    assert {key for key in keys if not re.search(rf"`\[?{key}\]?`", MANUAL)} == set()
    examples = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)
    assert examples
    assert all(load(example) != Config() for example in examples)


KEYS = [
    *(each.name for each in fields(Config)),
    *(f"comment.{each.name}" for each in fields(CommentSettings)),
    *(f"curation.{each.name}" for each in fields(Curation)),
]
values = st.recursive(
    st.sampled_from(["1", "-1", "0.5", "inf", "true", "''", "'a/b#1'", "'²'", "2024-01-01", "{issue = 1}"]),
    lambda inner: st.lists(inner, max_size=3).map(lambda items: f"[{', '.join(items)}]"),
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=300)
@given(st.sampled_from(KEYS), values)
def test_any_value_loads_or_its_key_is_named(key, value):
    try:
        assert isinstance(load(f"{key} = {value}"), Config)
    except IssuekbError as error:
        assert key in str(error)


@pytest.mark.parametrize(
    ("value", "complaint"),
    [
        ('["CHANGELOG*.md", "docs/old.md"]', None),
        ("3", "must be a path or a pattern"),
        ('["a.md", ""]', "must be a path or a pattern"),
        ('"packages/*/CHANGELOG.md"', "wildcard in the folder"),
    ],
)
def test_changelog_takes_a_list_or_a_pattern(tmp_path, value, complaint):
    path = tmp_path / "issuekb.toml"
    path.write_text(f"changelog = {value}")
    if complaint is None:
        assert load_config(path).changelog == ("CHANGELOG*.md", "docs/old.md")
    else:
        with pytest.raises(IssuekbError, match=complaint):
            load_config(path)
