import json

import pytest

from support import run

pytestmark = pytest.mark.usefixtures("sample_db")


def test_a_problem_is_printed_whole():
    shown = run("show", "212").stdout

    for part in ("missing expected [", "nimbus_database_account", "Fixed in 4.1.0", "state rm", "Back it up"):
        assert part in shown
    assert "#214 closed 2024-08-26 Error: missing expected [" in shown


def test_a_duplicate_is_answered_from_its_group():
    shown = json.loads(run("show", "#214", "--json").stdout)

    assert (shown["number"], shown["fixed_in"], shown["group"][0]) == (214, "4.1.0", 212)
    assert shown["see_instead"].endswith("#212")
    assert shown["workarounds"][0]["number"] == 212
    assert {"errors", "possibly_fixed_in", "verdict", "links"} <= set(shown)


def test_no_answer_is_said_plainly():
    assert "No answer found." in run("show", "265").stdout


@pytest.mark.parametrize(("arguments", "code"), [(["999"], 1), (["212", "-R", "a/b"], 1), (["proxy"], 2)])
def test_an_issue_that_is_not_there(arguments, code):
    result = run("show", *arguments)

    assert (result.exit_code, result.stdout) == (code, "")
