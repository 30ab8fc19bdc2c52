import pytest

from issuekb.config import Config, Curation
from issuekb.matching.groups import Grouping
from support import REPO, comment, day, index, thread
from tracker import ORIGINAL, OTHERS

LISTED = Config(curation=Curation(maintainers=("Example-Lead",)))
MARKED = thread(
    8, "Odd stop at night", "It stops.", [comment("Duplicate of #1", "example-lead", created_at=day(9))]
)


def joined(store, config):
    """Whether the marked issue is in its original's group, asked in each of the three ways."""
    grouping = Grouping(store, config)
    groups = [grouping.of(ORIGINAL.ref), grouping.of(MARKED.ref)]
    listed = any(group.issues == (1, 8) for group in grouping.all(REPO))
    return [listed, *(group.issues == (1, 8) for group in groups)]


@pytest.mark.parametrize("indexed_with", [Config(), LISTED])
def test_marks_follow_the_config_s_maintainers_with_no_import(store, indexed_with):
    index(store, ORIGINAL, *OTHERS, MARKED, config=indexed_with)
    assert joined(store, LISTED) == [True] * 3
    assert joined(store, Config()) == [False] * 3


def test_a_refresh_stores_the_marks_of_the_present_maintainers(store):
    index(store, ORIGINAL, *OTHERS, MARKED)
    for config, marks in ((LISTED, [(1,)]), (Config(), [])):
        index(store, config=config)
        assert store.db.execute("select original from marks").fetchall() == marks
