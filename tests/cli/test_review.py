import json
import sys
from pathlib import Path

from issuekb.config import load_config
from pseudo_terminal import PseudoTerminal
from support import comment, index, run, thread
from tracker import ORIGINAL, OTHERS, REPEAT

CONFIG = Path(".github/issuekb.toml")


def shown(issue):
    return json.loads(run("show", issue, "--json").stdout)


def test_a_review_is_stopped_and_resumed_and_never_asks_twice(sample_db):
    with PseudoTerminal("review") as terminal:
        assert "Does this answer #212?" in terminal.screen
        terminal.press("a")
        assert all(each in terminal.screen for each in ("#208", "#199", "Confidence 0."))
        assert "Close #261?" in terminal.press("r")
        assert "#104" in terminal.press("a")
        assert "Does this answer #113?" in terminal.press("s")
        farewell = terminal.press("q")
        assert terminal.process.returncode == 0
    assert "Saved 3 decisions and 1 skip" in farewell
    assert "gh issue close 261 " in farewell
    assert run("review", "--gh").stdout.strip() == farewell.strip().splitlines()[-1]
    assert [each.issue.number for each in load_config().curation.pin] == [212]
    assert shown(208)["group"] == [208]
    assert run("curate", "check").exit_code == 0

    asked = []
    with PseudoTerminal("review") as terminal:
        while "nothing more to ask" not in terminal.screen:
            asked.append(terminal.screen)
            terminal.press("a")
    settled = ("answer #212?", "Close #261?", "\n#101 ", "#208 ")
    assert len(asked) > 10
    assert [each for each in settled if any(each in card for card in asked)] == []
    assert [card for card in asked if "Are these" in card and card.count("\n") >= 24] == []

    with PseudoTerminal("review", "--skipped", "--only", "pairs") as terminal:
        assert "\n#101 " in terminal.screen
        terminal.press("l", "\x03")
        assert terminal.process.returncode == 0
    assert load_config().curation.skipped == ()


def test_another_answer_is_picked_opened_and_undone(sample_db, tmp_path):
    browser = tmp_path / "browser"
    browser.write_text(f"#!{sys.executable}\nimport sys\nopen('opened', 'w').write(sys.argv[1])\n")
    browser.chmod(0o755)
    with PseudoTerminal("review", "--only", "answers", BROWSER=str(browser), PAGER="cat") as terminal:
        first = terminal.screen
        assert "[9]" in terminal.press("p")
        assert "You picked it" in terminal.press("2")
        terminal.press("o", "a")
        (pinned,) = load_config().curation.pin
        assert Path("opened").read_text().endswith(f"#issuecomment-{pinned.comment_id}")
        assert "Press one of the keys" in terminal.press("\x1b[A")
        assert terminal.press("u").splitlines()[:-1] == first.splitlines()[:-1]
        assert not CONFIG.parent.exists()
        terminal.press("v")
        assert "======== #212" in terminal.written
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
