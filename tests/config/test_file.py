import multiprocessing
import re
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from issuekb.config import CommentRef, Curation, OfficialAnswer, load_config
from issuekb.config.file import ConfigFile
from issuekb.failure import IssuekbError
from issuekb.threads import Ref

PATH = Path("issuekb.toml")
TYPED = """\
repository = "example/widgets"  # ours

[curation]
# Größe matters
hide = [
    # wrong since 2.0
    "1#issuecomment-5", # one
    "https://github.com/example/widgets/issues/2#issuecomment-6", # two
]

# How the bot speaks
[comment]
daily_cap = 5
"""


def issue(number):
    return Ref("example/widgets", number)


def merge(*numbers):
    return Curation(merge=(tuple(map(issue, numbers)),))


def add(decisions, remarks=None):
    return ConfigFile(PATH).change(decisions, Curation(), remarks or {})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_only_the_decisions_change_however_the_file_was_saved(encoding, line_end):
    PATH.write_text(TYPED, encoding, newline=line_end)
    PATH.chmod(0o640)
    original, file = PATH.read_bytes(), ConfigFile(PATH)
    decisions = Curation(merge=merge(3, 4).merge, answers=(OfficialAnswer(issue(3), "Upgrade."),))

    revision = file.change(decisions, Curation(hide=(CommentRef(issue(2), 6),)), {issue(3): "A title"})

    added = ']\nmerge = [\n    [3, 4], # A title\n]\n\n[[curation.answers]]\nissue = 3\ntext = "Upgrade."\n'
    expected = TYPED[: TYPED.index('    "https')] + added + TYPED[TYPED.index("\n# How") :]
    assert PATH.read_bytes() == expected.replace("\n", line_end).encode(encoding)
    assert PATH.stat().st_mode & 0o777 == 0o640
    file.revert(revision)
    assert (PATH.read_bytes(), list(Path().iterdir())) == (original, [PATH])


def test_removing_an_answer_keeps_the_comment_on_the_next_table():
    PATH.write_text(TYPED)
    answers = Curation(answers=(OfficialAnswer(issue(3), "Upgrade."),))
    add(answers)
    ConfigFile(PATH).change(Curation(), answers, {})

    assert PATH.read_text() == TYPED


@pytest.mark.parametrize(
    "text",
    [
        "",
        "# only a comment",
        "[comment]\ndaily_cap = 5",
        "[comment]\ndaily_cap = 5\n\n# label = 'x'\n",
        "[curation]\nmerge = [['a/b#1', 'a/b#2']] # no line end",
        "[curation]\nanswers = []\n",
        "[curation]\nanswers = [{ issue = 'a/b#1', text = 'x' }]\n",
        "[[curation.answers]]\nissue = 'a/b#1'\ntext = 'x'\n\n[comment]\ndaily_cap = 5\n",
        "[curation]\npin = []\n[comment]\n[[curation.answers]]\nissue = 'a/b#1'\ntext = 'x'\n",
    ],
)
def test_any_usual_layout_takes_decisions(text):
    PATH.write_text(text)
    old, answer = load_config(PATH), OfficialAnswer(issue(3), "One.\nTwo.")
    add(merge(3, 4))
    add(Curation(answers=(answer,)))

    new = load_config(PATH)
    assert re.findall("# .*", PATH.read_text()) == re.findall("# .*", text)
    assert new.curation.merge == old.curation.merge + merge(3, 4).merge
    assert (new.curation.answers, new.comment) == ((*old.curation.answers, answer), old.comment)


@pytest.mark.parametrize("text", ["curation = { pin = [] }\n", "curation.pin = []\nmodel = 'x'\n"])
def test_a_layout_that_would_be_garbled_is_left_alone(text):
    PATH.write_text(text)
    with pytest.raises(IssuekbError, match="laid out"):
        add(Curation(answers=(OfficialAnswer(issue(3), "Upgrade."),)))
    assert PATH.read_text() == text


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text(st.sampled_from("a é\"'\\\n\t#[]=\x00\x7f"), min_size=1).map(lambda text: f"x{text}".strip()))
def test_any_text_comes_back_as_it_was(text):
    PATH.write_text(TYPED)
    add(Curation(answers=(OfficialAnswer(issue(3), text),)))

    assert load_config(PATH).curation.answers[0].text == text


def test_numbers_are_bare_only_where_the_file_names_its_repository():
    add(merge(3, 4))

    assert '["example/widgets#3", "example/widgets#4"]' in PATH.read_text()


def test_writers_at_the_same_time_lose_nothing():
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda number: add(merge(number, number + 100)), range(1, 9)))

    assert len(load_config(PATH).curation.merge) == 8


def test_a_link_is_written_through():
    Path("real.toml").write_text(TYPED)
    PATH.symlink_to("real.toml")
    add(merge(3, 4))

    assert PATH.is_symlink()
    assert load_config(Path("real.toml")).curation.merge == merge(3, 4).merge


def test_the_lock_of_a_killed_writer_blocks_nobody(monkeypatch):
    monkeypatch.setattr("issuekb.config.file._WAIT_SECONDS", 0.2)
    processes = multiprocessing.get_context("fork")
    holds_lock = processes.Event()

    def hang(old, new):
        holds_lock.set()
        time.sleep(60)

    writer = processes.Process(target=lambda: ConfigFile(PATH).change(merge(1, 2), Curation(), {}, hang))
    writer.start()
    try:
        assert holds_lock.wait(30)
        with pytest.raises(IssuekbError, match="Another issuekb is writing"):
            add(merge(3, 4))
    finally:
        writer.kill()
        writer.join()
    add(merge(3, 4))

    assert load_config(PATH).curation.merge == merge(3, 4).merge
    assert list(Path().iterdir()) == [PATH]
