import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from issuekb.store.database import open_store
from support import comment, curate, index, run, thread

pytestmark = pytest.mark.usefixtures("sample_db")

LOG = """\
module.shop.nimbus_subnet.a: Refreshing state... [id=subnet-77]
╷
│ \x1b[31mError: \x1b[0mmissing expected [
│
│   with module.shop.nimbus_database_account.orders,
╵
╷
│ Error: missing expected [
│
│   with module.shop.nimbus_database_account.carts,
╵
╷
│ Error: the marmalade dispenser is jammed
╵
╷
│ Error: deleting subnet "subnet-77": SubnetInUse: the subnet has attached interfaces
╵
"""


def found(*arguments, **options):
    result = run("search", "--json", *arguments, **options)
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


def numbers(*arguments, **options):
    return [each["number"] for each in found(*arguments, **options)]


def test_an_error_finds_its_group_once_under_the_original():
    best, *rest = found("missing expected [")

    assert best["number"] == 212
    assert best["url"].endswith("/issues/212")
    assert {214, 216} <= set(best["group"])
    assert not set(best["group"]) & {each["number"] for each in rest}
    assert all(0 < each["score"] <= best["score"] <= 1 for each in rest)


def test_a_result_shows_state_reason_excerpt_and_answer():
    shown = run("search", "-L1", "missing expected [").stdout

    for part in (
        "#212 ",
        "closed",
        "the same error",
        "> Error: missing expected [",
        "#214",
        "Fixed in 4.1.0",
    ):
        assert part in shown
    assert "Workaround" in shown
    assert "Back it up first" in shown


def test_the_excerpt_for_a_logs_error_is_that_error():
    assert found("-", input=LOG)[0]["excerpt"] == "Error: missing expected ["


def test_a_log_copied_from_a_browser_reads_the_same():
    assert found("-", input=LOG.replace(" ", "\xa0")) == found("-", input=LOG) != []


def test_meaning_finds_what_words_do_not():
    assert numbers("grow and shrink the number of cluster nodes automatically")[0] in (117, 168)


def test_a_quoted_phrase_must_be_there():
    assert numbers('"corporate proxy"') == [135]
    assert numbers('"proxy corporate"') == []


@pytest.mark.parametrize(
    "query", ["banana smoothie recipe", "xyzzy", "Error: the printer is out of paper", "["]
)
def test_a_query_that_nothing_resembles_has_no_results(query):
    result = run("search", query)

    assert (result.exit_code, result.stdout, result.stderr) == (0, "", "No matching issues.\n")


@pytest.mark.parametrize(
    "query", ['"', "NEAR(", "a OR", "title:x*", "'; --", "-refresh=false", "\0", "\udcff"]
)
def test_punctuation_is_text(query):
    result = run("search", query)

    assert result.exit_code == 0
    assert "Usage" not in result.output


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from([*'"()*^:{}- ', "NEAR", "NOT ", "proxy"]) | st.text(max_size=4)))
def test_any_piped_text_is_a_query(pieces):
    assert all(0 < each["score"] <= 1 for each in found("-", input="".join(pieces).encode()))


def test_a_flag_is_a_query_among_our_own_options():
    [result] = found("--state=closed", "-parallelism=1", "-L", "1")

    assert (result["number"], result["query"]) == (164, "-parallelism=1")


@pytest.mark.parametrize(
    "arguments",
    [["x", "--labels", "bug"], ["x", "--label"], ["x", "--since", "soon"], ["x", "-L0"], [" "], []],
)
def test_wrong_usage(arguments):
    assert run("search", *arguments).exit_code == 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_each_distinct_error_of_a_log_is_answered(encoding):
    shown = run("search", "-", input=LOG.replace("\n", "\r\n").encode(encoding)).stdout

    _, first, second, third = shown.split(" of 3: ")
    assert "#212" in first
    assert "No matching issues." in second
    assert "#113" in third


def test_an_error_is_found_deep_in_a_long_log():
    noise = "2024-08-23T09:00:00Z [DEBUG] provider: reading\n" * 20_000

    assert numbers("-", input=noise + LOG + noise)[0] == 212
    assert "No error found" in run("search", "-", input=noise).stderr


def test_filters_apply_before_the_limit():
    query = ("database account", "-L1")

    assert found(*query, "--state", "open")[0]["state"] == "open"
    assert found(*query, "--state", "closed")[0]["state"] == "closed"
    assert numbers(*query, "--label", "BUG", "--label", "good first issue") == [236]
    assert found(*query, "--since", "2024-10-01")[0]["created_at"] >= "2024-10-01"
    assert found(*query, "--has-workaround")[0]["workarounds"]
    assert numbers("provider crashes", "-L1", "--resource", "nimbus_function") == [171]
    assert numbers(*query, "--since", "1d") == []


def test_an_unknown_repository_is_an_error():
    result = run("search", "proxy", "--repo", "example/absent")

    assert result.exit_code == 1
    assert "example/absent is not in the database" in result.stderr


@pytest.mark.parametrize("issue", ["223", "#223"])
def test_an_issue_leads_to_its_problem(issue):
    results = found(issue)

    assert results[0]["number"] == 223
    assert any(212 in each["group"] for each in results)


def test_a_number_that_is_no_issue_is_a_word():
    assert numbers("409")[0] == 164
    assert run("search", "#409").exit_code == 1


@pytest.mark.parametrize("ignoring", ["ignore_issues = [164]", 'ignore_labels = ["BUG"]'])
def test_ignored_issues_are_not_found(ignoring):
    curate(ignoring)

    assert 164 not in numbers("409") + numbers("#164")


def test_curated_groups_and_answers_show():
    curate('merge = [[122, 171]]\nanswers = [{issue = 171, text = "Use the 3.x line."}]')

    results = found("provider crashes", "--has-workaround")

    [merged] = [each for each in results if {122, 171} & set(each["group"])]
    assert merged["official"] == "Use the 3.x line."


def test_a_hidden_workaround_is_not_shown():
    query = "missing expected [ state import"
    assert "import it again" in run("search", query).stdout

    curate(f'hide = ["{found(query)[0]["workarounds"][0]["url"]}"]')

    assert "#212 " in run("search", query).stdout
    assert "import it again" not in run("search", query).stdout


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("corporate prxoy", "corporate proxy"),
        ("corprate proxy", "corporate proxy"),
        ("corporate proxxy", "corporate proxy"),
        ("corporateproxy", "corporate proxy"),
        ("-paralelism=1", "-parallelism=1"),
        ("nimbus_databse_account", "nimbus_database_account"),
        ("missing expceted [", "missing expected ["),
    ],
)
def test_a_typo_is_put_right_and_said_so(typed, meant):
    results = found(typed)

    assert [each["number"] for each in results] == numbers(meant) != []
    assert (results[0]["query"], results[0]["corrected_query"]) == (typed, meant)
    assert f"searching for: {meant}" in run("search", typed).stderr


@pytest.mark.parametrize("query", ['"corporate prxoy"', "plant", "corporate proxy"])
def test_a_quotation_or_a_real_word_is_no_typo(query):
    assert "typo" not in run("search", query).stderr


def test_a_weak_result_is_marked_and_gives_no_advice():
    query = "proxy marmalade badge"

    result = run("search", query)

    assert result.stdout.count("weak match") == result.stdout.count("https://") > 0
    assert "No close match" in result.stderr
    assert found("corporate proxy")[0]["weak"] is False
    assert all(each["weak"] for each in found(query))


def test_another_form_of_a_word_is_found(sample_db):
    aside = comment("The cause is the lack of glob expansion.")
    with open_store(sample_db, write=True) as store:
        index(store, thread(1, "Nothing is uploaded", "The bucket stays empty.", [aside]))

    assert 1 in numbers("expand globs")


def test_a_dropped_letter_is_likelier_than_a_wrong_one(sample_db):
    with open_store(sample_db, write=True) as store:
        index(store, thread(1, "Slow printer"), *(thread(each, f"The punter {each}") for each in (2, 3)))

    assert found("prnter")[0]["corrected_query"] == "printer"
