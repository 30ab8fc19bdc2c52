import pytest

from issuekb.config import Config
from issuekb.index.build import stored_encoder
from issuekb.search.query import read_queries
from issuekb.search.typos import mended
from issuekb.store.search import SearchIndex
from support import index, thread

KNOWN = "The maps and routes of a subnet: size_in_gb, rate_in_gbps, ingress_rules, --allow-subnets."


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("bandwidth_in_mbps", None),
        ("rate_in_mbps", None),
        ("--max-subnt", None),
        ("peer.routs", None),
        ("ingerss_rules", "ingress_rules"),
        ("--allow-subnest", "--allow-subnets"),
    ],
)
def test_an_identifier_only_gives_way_to_one_that_the_tracker_has(store, typed, meant):
    index(store, thread(1, "Limits", KNOWN))
    (query,) = read_queries(typed)
    assert mended(query, SearchIndex(store), stored_encoder(store, Config().model)).text == (meant or typed)
