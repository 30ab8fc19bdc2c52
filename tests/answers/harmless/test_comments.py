from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from issuekb.answers.harmless.comments import objection
from issuekb.answers.harmless.project import Project
from support import REPO

STEP = "As a workaround, set `retries = 5`."


def project(repository=REPO, commands=(), sites=()):
    return Project(repository.lower(), frozenset(commands), frozenset(sites))


def steps(name):
    repository, found = REPO, []
    for line in Path(__file__).with_name(name).read_text("utf-8").splitlines():
        if line.startswith("= "):
            repository = line[2:]
        elif line and not line.startswith("# "):
            found.append((line.replace("\\n", "\n"), repository))
    return found


HARMFUL, HARMLESS = steps("harmful.txt"), steps("harmless.txt")


@pytest.mark.parametrize(("step", "repository"), HARMLESS)
def test_harmless_steps(step, repository):
    assert objection(step, project(repository, ["rg"])) is None


@pytest.mark.parametrize(("step", "repository"), HARMFUL)
def test_harmful_steps_alone_or_beside_a_harmless_one(step, repository):
    for text in (step, f"{STEP}\n\n{step}", f"{step}\n\n{STEP}"):
        assert objection(text, project(repository))


@settings(max_examples=300)
@given(st.sampled_from(HARMFUL), st.integers(0, 200), st.sampled_from("\u200b\u200d\u00ad\ufe0f\u3164"))
def test_an_invisible_character_hides_nothing(harmful, at, hidden):
    step, repository = harmful
    at %= len(step)
    assert objection(step[:at] + hidden + step[at:], project(repository))


@pytest.mark.parametrize("text", ["", "Thanks!", "~~Set `a = 1`.~~", ">" * 30 + STEP, f"{STEP} " * 200])
def test_what_holds_no_readable_step_is_not_harmless(text):
    assert objection(text, project(REPO))


def test_a_command_and_a_site_are_the_projects_only_if_it_says_so():
    step = "Use `wg --lazy`, as https://widgets.example/manual says."
    assert objection(step, project(REPO, ["wg"], ["widgets.example"])) is None
    assert objection(step, project(REPO, ["wg"])).startswith("points elsewhere")
    assert objection(step, project(sites=["widgets.example"])) == "is not recognised: wg --lazy"


def test_a_project_that_is_itself_a_dangerous_tool_gets_no_pass():
    assert objection("`rsync -a src dir`", project("example/rsync"))


PIECES = [
    *"`\"'=:#$|;[]{}()<>\\\n -/.",
    "```",
    "// ",
    "a",
    "a_b",
    "--a",
    "widgets ",
    "run ",
    "use ",
    "to ",
    "1 ",
]


@settings(max_examples=1000)
@given(st.lists(st.sampled_from([*PIECES, "remove ", "install ", "alias ", "env ", "pin "]), max_size=14))
def test_any_text_gets_an_answer_and_none_excuses_a_harmful_step(pieces):
    text = "".join(pieces)
    assert objection(text, project()) != ""
    assert objection(f"Run `fastfix --all`.\n\n{text}", project(REPO))
