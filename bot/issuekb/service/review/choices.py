"""The comments of a group from which a maintainer can choose its answer."""

from collections.abc import Sequence

from issuekb.answers.advice import advice_from
from issuekb.answers.assessment import Assessed
from issuekb.answers.model import probability
from issuekb.answers.records import Advice
from issuekb.answers.stored import member
from issuekb.config import CommentRef, Curation
from issuekb.store.source import Store
from issuekb.threads import Thread


def possible_answers(store: Store, curation: Curation, reports: Sequence[Thread]) -> list[Advice]:
    """Every comment that a pin would work on, however poor, the likeliest first. None is hidden."""
    found = []
    for thread in reports:
        read = member(store, curation, thread)
        unassessed = {each.comment_id: Assessed(each.comment_id) for each in read.posts}
        for each in (unassessed | {each.comment_id: each for each in read.assessed}).values():
            if CommentRef(thread.ref, each.comment_id) not in curation.hide:
                score = probability(max(each.answer, each.workaround))
                found.append(advice_from(read, each, each.kind, score))
    return sorted(filter(None, found), key=lambda each: (each.score, each.by_maintainer), reverse=True)
