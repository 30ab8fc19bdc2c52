import pytest

from issuekb.faq.chart import Bar, bars


@pytest.mark.parametrize(
    ("times", "first", "last", "size"),
    [
        (["2024-03-01", "2024-03-31"], Bar("Apr 2023", 0), Bar("Mar 2024", 2), 12),
        (["2020-02-01", "2024-12-31"], Bar("Q1 2020", 1), Bar("Q4 2024", 1), 20),
        (["2024-01-01", "2010-06-01"], Bar("2010", 1), Bar("2024", 1), 15),
    ],
)
def test_the_period_grows_with_the_span(times, first, last, size):
    found = bars(times)
    assert (found[0], found[-1], len(found)) == (first, last, size)
