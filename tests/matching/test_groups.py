from dataclasses import replace

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from issuekb.config import Config, Curation
from issuekb.matching.evidence import Evidence
from issuekb.matching.groups import Grouping
from issuekb.store.database import open_store
from issuekb.store.edges import BestMatch, EdgeTable
from issuekb.threads import MARKER, Ref
from support import REPO, comment, day, index, thread
from tracker import ORIGINAL, OTHERS


def groups(store, ignore_links=False, **curation):
    found = Grouping(store, Config(curation=Curation(**curation)), ignore_links).all(REPO)
    return [group.issues for group in found]


def matched(store, originals):
    """Have each issue match the given older one with full confidence, and the rest nothing."""
    rows = [BestMatch(n, n, originals.get(n), float(n in originals)) for n in store.numbers(REPO)]
    EdgeTable(store).save_matches(REPO, rows)


def refs(*numbers):
    return tuple(Ref(REPO, number) for number in numbers)


def test_the_samples_reports_of_one_error_are_one_group_without_their_lookalikes(sample_db):
    with open_store(sample_db) as store:
        group = Grouping(store, Config()).of(Ref(store.repositories()[0].name, 218))
    assert (group.issues, group.canonical) == ((212, 214, 216, 218, 223), 212)


def test_marks_join_unless_links_are_ignored_and_our_comments_are_no_marks(store):
    def marked(each, text):
        return replace(each, comments=(comment(text, association="MEMBER"),))

    index(
        store, marked(ORIGINAL, "Duplicate of #2"), OTHERS[0], marked(OTHERS[1], f"{MARKER}\nDuplicate of #2")
    )
    (group,) = Grouping(store, Config()).all(REPO)
    assert (group.issues, group.canonical, group.label) == ((1, 2), 2, OTHERS[0].title)
    assert groups(store, ignore_links=True) == []


def test_an_id_outlives_new_members(store):
    index(store, ORIGINAL, *OTHERS)
    before = Grouping(store, Config()).of(ORIGINAL.ref)
    index(store, thread(9, state="closed", closed_at=day(10), duplicate_of=ORIGINAL.ref))
    after = Grouping(store, Config()).of(ORIGINAL.ref)
    assert (after.id, after.issues) == (before.id, (1, 9))


def test_matches_neither_chain_nor_swell(store):
    index(store, *(thread(n, f"Report {n}") for n in range(1, 71)))
    matched(store, {n: n - 1 for n in range(2, 7)})
    assert groups(store) == [(1, 2, 3), (4, 5, 6)]
    matched(store, dict.fromkeys(range(2, 71), 1))
    assert list(map(len, groups(store))) == [60]


def test_curation_merges_splits_and_ignores(store):
    index(store, ORIGINAL, *OTHERS)
    matched(store, {2: 1, 3: 1})
    assert groups(store, merge=(refs(4, 5, 999),)) == [(1, 2, 3), (4, 5)]
    assert groups(store, split=(refs(2, 3),)) == [(1, 2)]
    assert groups(store, ignore_issues=refs(2)) == [(1, 3)]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=40)
@given(st.dictionaries(st.integers(2, 9), st.integers(1, 8)), st.sets(st.integers(1, 9), max_size=3))
def test_one_issues_group_is_the_one_in_the_whole_list(store, originals, merged):
    marks = {3: Ref(REPO, 7), 7: Ref(REPO, 3)}
    index(store, *(thread(n, f"Report {n}", duplicate_of=marks.get(n)) for n in range(1, 10)))
    matched(store, {n: older for n, older in originals.items() if older < n})
    grouping = Grouping(store, Config(curation=Curation(merge=(refs(*merged),))))
    for group in grouping.all(REPO):
        assert {grouping.of(ref) for ref in refs(*group.issues)} == {group}


def test_a_match_joins_on_the_same_evidence_as_an_answer(store):
    index(store, ORIGINAL, *OTHERS)
    by_rule, doubted = (
        BestMatch(2, 1, 1, 0.1, Evidence.SAME_ERROR),
        BestMatch(4, 3, 3, 0.99, Evidence.FOLLOW_UP),
    )
    EdgeTable(store).save_matches(REPO, [by_rule, doubted])
    assert groups(store) == [(1, 2)]
    assert Grouping(store, Config()).of(ORIGINAL.ref).issues == (1, 2)
