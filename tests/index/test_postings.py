import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from issuekb.index.postings import Postings

ids = st.sets(st.integers(0, 12), max_size=6).map(sorted)


@given(st.lists(ids, min_size=1, max_size=8), ids, st.data())
def test_scanning_and_the_inverted_index_both_agree_with_counting_by_hand(passages, wanted, data):
    terms = np.array([term << 8 | 1 for passage in passages for term in passage], np.uint32)
    postings = Postings(terms, np.array(list(map(len, passages))), np.ones(len(passages), bool))
    asked = np.array(wanted, np.uint32)
    for first in data.draw(st.lists(st.integers(0, len(passages)), min_size=30, max_size=30)):
        known = passages[:first]
        assert postings.frequency(asked, first).tolist() == [sum(t in p for p in known) for t in wanted]
        assert sorted(zip(*postings.holding(asked, first), strict=True)) == [
            (row, which) for row, p in enumerate(known) for which, term in enumerate(wanted) if term in p
        ]
