from dataclasses import replace

from issuekb.config import Config, Curation
from issuekb.matching.matcher import Matcher
from issuekb.store.edges import BestMatch, EdgeTable
from issuekb.threads import Ref
from support import REPO, day, index, thread
from tracker import ORIGINAL, OTHERS, REPEAT


def test_a_maintainers_decisions_move_the_confidence_of_later_reports_only(store):
    numbers = range(10, 22)
    index(store, ORIGINAL, *OTHERS, *(thread(each, f"Request {each}") for each in numbers))
    EdgeTable(store).save_matches(REPO, [BestMatch(each, each, 2, 0.5) for each in numbers])
    pairs = tuple((Ref(REPO, each), Ref(REPO, 2)) for each in numbers)

    def confidence(report, **decided):
        return Matcher(store, Config(curation=Curation(**decided))).replay(report)[0].confidence

    assert confidence(REPEAT, split=pairs) < confidence(REPEAT) < confidence(REPEAT, merge=pairs)
    assert confidence(REPEAT, split=pairs[:3]) == confidence(REPEAT)
    early = replace(REPEAT, created_at=day(9))
    assert confidence(early, split=pairs) == confidence(early)
