import re
import sys
from dataclasses import replace
from pathlib import Path

from issuekb.config import load_config
from pseudo_terminal import PseudoTerminal
from support import comment, index, run, thread
from tracker import LOCKED, ORIGINAL, OTHERS, REPEAT

CONFIG = Path(".github/issuekb.toml")


def test_a_review_is_stopped_and_resumed_and_never_asks_twice(sample_db):
    def accept(terminal):
        return terminal.press(next(key for key in "ats" if f"[{key}] " in terminal.screen))

    with PseudoTerminal("review") as terminal:
        asked = [terminal.screen]
        while "Close #261?" not in terminal.screen:
            asked.append(accept(terminal))
        terminal.press("a")
        farewell = terminal.press("q")
        assert terminal.process.returncode == 0
    assert all("The FAQ entry" in each for each in asked[:5])
    assert re.search(r"These \d+ answers would have reached [1-9]\d* of last year's reporters", farewell)
    assert "gh issue close 261 " in farewell
    assert run("review", "--gh").stdout.splitlines() == re.findall(r"(?m)^gh issue .*\S", farewell)
    assert run("curate", "check").exit_code == 0

    with PseudoTerminal("review") as terminal:
        while "nothing more to ask" not in terminal.screen:
            assert terminal.screen.splitlines()[:-3] not in [each.splitlines()[:-3] for each in asked]
            terminal.press("s")
    with PseudoTerminal("review", "--skipped") as terminal:
        terminal.press("\x03")
        assert (terminal.process.returncode, "Nothing was changed" in terminal.screen) == (0, True)


def test_an_answer_is_written_and_its_trigger_accepted(store, tmp_path):
    index(store, ORIGINAL, *OTHERS, replace(REPEAT, title=ORIGINAL.title, body=ORIGINAL.body))
    editor = tmp_path / "editor"
    editor.write_text(
        f"#!{sys.executable}\nimport sys\nopen(sys.argv[1], 'a').write('Build one at a time.')\n"
    )
    editor.chmod(0o755)
    with PseudoTerminal("--db", tmp_path / "empty.db", "review", VISUAL=str(editor)) as terminal:
        assert "What answers #1?" in terminal.screen
        assert "2 earlier reports, all in this problem" in " ".join(terminal.screen.split())
        assert "Build one at a time." in terminal.press("e")
        assert "This answer would have reached 1 of last year's" in terminal.press("t", "q")
    (answer,) = load_config().curation.answers
    assert (answer.text, answer.triggers[0] in LOCKED) == ("Build one at a time.", True)


def test_neither_names_a_third_issue(store, tmp_path):
    index(store, ORIGINAL, *OTHERS, REPEAT)
    with PseudoTerminal("--db", tmp_path / "empty.db", "review", "--only", "pairs") as terminal:
        assert "is not in the database" in terminal.reply("n", "is the problem of issue:", "77")
        assert "#30 and #5 are one problem" in terminal.reply("n", "is the problem of issue:", "#5")
    curation = load_config().curation
    assert [[ref.number for ref in each] for each in (*curation.merge, *curation.split)] == [[30, 5], [30, 1]]


def test_another_answer_is_picked_opened_and_undone(sample_db, tmp_path):
    browser = tmp_path / "browser"
    browser.write_text(f"#!{sys.executable}\nimport sys\nopen('opened', 'w').write(sys.argv[1])\n")
    browser.chmod(0o755)
    with PseudoTerminal("review", "--only", "answers", BROWSER=str(browser), PAGER="cat") as terminal:
        while "[p] pick another" not in terminal.screen:
            terminal.press("s")
        first, config = terminal.screen, load_config()
        assert "[2]" in terminal.press("p")
        assert "You picked it" in terminal.press("2")
        terminal.press("o", "a")
        (pinned,) = load_config().curation.pin
        assert Path("opened").read_text().endswith(f"#issuecomment-{pinned.comment_id}")
        assert "Press one of the keys" in terminal.press("\x1b[A")
        assert terminal.press("u").splitlines()[:-1] == first.splitlines()[:-1]
        assert load_config() == config
        terminal.press("v")
        assert "======== #" in terminal.written
        assert "Hid that comment" in terminal.press("r")
        CONFIG.write_text(CONFIG.read_text() + "# mine\n")
        assert "has been edited since" in terminal.press("u")
        terminal.press("s")
    assert "# mine" in CONFIG.read_text()
    assert len(load_config().curation.hide) == 1


def test_users_text_stays_text_on_a_card_and_in_the_config(store, tmp_path):
    odd = "\x1b]0;title\x07\x1b[31m[bold]x[/bold]\nhide = [1]"
    fields = {"url": "file:///etc/hostname", "comments": [comment(odd, association="OWNER")]}
    repeat = thread(30, f"{odd} {REPEAT.title}", f"{REPEAT.body}\n\n{odd}", **fields)
    index(store, ORIGINAL, *OTHERS, repeat)
    arguments = ("--db", tmp_path / "empty.db", "review", "--only", "pairs")
    with PseudoTerminal(*arguments, BROWSER="echo", PAGER="cat") as terminal:
        assert "[bold]x[/bold]" in terminal.screen
        terminal.press("v", "o", "a")
    assert "\x1b]0;" not in terminal.written
    assert "file:" not in terminal.written
    assert (len(load_config().curation.merge), load_config().curation.hide) == (1, ())


def test_without_a_terminal_it_names_the_other_way(sample_db):
    result = run("review")

    assert result.exit_code == 1
    assert "needs a terminal" in result.stderr
    assert "issuekb curate" in result.stderr
