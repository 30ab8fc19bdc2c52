"""An invented tracker that uses every field a crawl stores."""

from random import Random

from issuekb.threads import Author, PullRequest, Ref
from support import REPO, comment, day, thread


def invented_threads(count, seed=0):
    """Threads 1 to `count`, last updated in a shuffled order. Every 40th has over 100 comments."""
    random = Random(seed)
    return [_thread(number, random) for number in range(1, count + 1)]


def _thread(number, random):
    closed = random.random() < 0.6
    duplicate = closed and number > 1 and random.random() < 0.2
    fixed = closed and not duplicate and random.random() < 0.5
    return thread(
        number,
        f"Widget {number} fails",
        f"It stops at step {number}. Größe ✓",
        [_comment(number, random) for _ in range(130 if number % 40 == 0 else random.randrange(4))],
        author=random.choice([Author(), Author("reporter"), Author("owner", association="OWNER")]),
        title_at_open=random.choice([None, "Help"]),
        state="closed" if closed else "open",
        state_reason="duplicate" if duplicate else "completed" if closed else None,
        closed_at=day(number + 1) if closed else None,
        updated_at=day(number + 1 + random.randrange(100)),
        locked=closed and random.random() < 0.3,
        labels=tuple(random.sample(["bug", "question", "service/gears"], random.randrange(3))),
        milestone="v1.2.0" if fixed else None,
        reactions=random.choice([(), (("+1", 7), ("eyes", 1))]),
        duplicate_of=Ref(REPO, random.randrange(1, number)) if duplicate else None,
        closing_pull_requests=(PullRequest(9000 + number, day(number + 1)),) if fixed else (),
        mentioning_pull_requests=(PullRequest(8000 + number, day(number + 2)),) if number % 7 == 0 else (),
    )


def _comment(number, random):
    hidden = random.random() < 0.1
    return comment(
        "Same here",
        *random.choice(
            [("helper", "NONE"), ("ghost", "NONE"), ("triager", "MEMBER"), ("stale[bot]", "NONE")]
        ),
        created_at=day(number),
        updated_at=day(number + 1),
        reactions=(("-1", 1), ("heart", 2)) if random.random() < 0.2 else (),
        minimized=hidden,
        minimized_reason="off-topic" if hidden else None,
        pinned=number % 9 == 0 and not hidden,
    )
