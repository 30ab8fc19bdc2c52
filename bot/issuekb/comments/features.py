"""What the model sees of a comment: its words, who wrote it, what it stands between, and how the issue ended.

Training and use both come through here.
"""

from collections.abc import Sequence
from functools import cached_property
from math import log1p

from issuekb.comments.model import Model
from issuekb.comments.posts import Post
from issuekb.comments.replies import receptions
from issuekb.reading.cues import CUES, cues_in
from issuekb.reading.labels import LABEL_KINDS, intent_of, label_kinds
from issuekb.reading.sentences.records import Says, Sentence
from issuekb.reading.terms import words
from issuekb.reading.tokens import FLAG, terms, tokens
from issuekb.reading.versions import ANY_VERSION
from issuekb.threads import Thread, seconds

_READ_SENTENCES = 12
_READ_CHARACTERS = 3000
_REACH = 30
"""Posts on either side that count as a comment's surroundings."""
_NOTHING = -7.0
"""The score of a comment that is not there."""
_SAME_MOMENT_SECONDS = 120
_DAY = 86_400
_DOCS = ("doc", "guide", "faq", "readme", "manual", "wiki", "reference")


def sentence_terms(sentence: Sentence) -> set[str]:
    cues = (*cues_in(sentence.plain), *(f"{each.says} {each.mood}" for each in sentence.claims))
    return terms(tokens(sentence.plain)) | {f"cue:{each}" for each in cues}


def post_terms(post: Post) -> list[set[str]]:
    """Of the whole post, and then of each of its first sentences."""
    each = [sentence_terms(sentence) for sentence in post.sentences[:_READ_SENTENCES]]
    return [{f"cue:{block.kind} block" for block in post.blocks}.union(*each), *each]


class Conversation:
    """A thread's posts, each with the model's first impression of its words, and its reception."""

    def __init__(self, thread: Thread, posts: Sequence[Post], model: Model) -> None:
        self._thread, self._posts = thread, posts
        self._scores = [[model.by_words(it) for it in post_terms(post)] for post in posts]
        self.impressions = [each[0] for each in self._scores]
        self.receptions = receptions(posts, self.impressions)

    def features(self, at: int) -> dict[str, float]:
        post = self._posts[at]
        return {
            **self._of_words(at),
            **self._of_text(post),
            **self._of_thread,
            **self._of_place(at),
            **self._of_replies(at),
            **self._of_closing(post),
        }

    def _of_words(self, at: int) -> dict[str, float]:
        found: dict[str, float] = {}
        for output, name in enumerate(("step", "answer")):
            whole, *by_sentence = (each[output] for each in self._scores[at])
            before = [each[output] for each in self.impressions[max(0, at - _REACH) : at]]
            after = [each[output] for each in self.impressions[at + 1 : at + 1 + _REACH]]
            found |= {
                name: whole,
                f"{name}:best_sentence": max(by_sentence, default=whole),
                f"{name}:first_sentence": next(iter(by_sentence), whole),
                f"{name}:previous": before[-1] if before else _NOTHING,
                f"{name}:best_before": max(before, default=_NOTHING),
                f"{name}:best_after": max(after, default=_NOTHING),
                f"{name}:is_best": whole >= max([*before, *after], default=_NOTHING),
            }
        return found

    def _of_text(self, post: Post) -> dict[str, float]:
        text, report = post.text[:_READ_CHARACTERS], self._thread.report
        flags, addresses = set(FLAG.findall(text)), [each for each in text.lower().split() if "://" in each]
        return {
            "by_maintainer": post.by_maintainer,
            "by_reporter": post.by_reporter,
            "length": log1p(len(text)),
            "sentences": log1p(len(post.sentences)),
            **{f"block:{kind}": post.has_block(kind) for kind in ("code", "log", "list")},
            "inline_code": log1p(sum(each.plain.count("CODE") for each in post.sentences)),
            "questions": min(3, sum(each.asks for each in post.sentences)),
            "ends_in_question": any(each.asks for each in post.sentences[-1:]),
            "quotes": bool(post.quoted),
            "mentions": bool(post.mentions),
            "mentions_bystander": bool(post.mentions - {self._thread.author.login.lower()}),
            "links_docs": any(word in each for each in addresses for word in _DOCS),
            "links_code": any("/blob/" in each or "/commit/" in each for each in addresses),
            "links_issue": any(each.refs for each in post.sentences),
            "names_version": any(ANY_VERSION.search(each.plain) for each in post.sentences),
            "title_words": len(self._title_words.intersection(words(text))) / (len(self._title_words) + 1),
            # A flag that the request itself made up does not exist yet.
            "flag_of_report": any(flag in report for flag in flags),
            "new_flag": any(flag not in report for flag in flags),
            **{f"cue:{name}": name in post.cues for name in CUES},
            **{f"says:{name}": post.asserts(name) for name in Says},
        }

    @cached_property
    def _title_words(self) -> set[str]:
        return set(words(self._thread.title))

    @cached_property
    def _of_thread(self) -> dict[str, float]:
        thread, labels = self._thread, label_kinds(self._thread.labels)
        intent = intent_of(thread)
        return {
            "comments": log1p(len(self._posts)),
            "is_closed": thread.state == "closed",
            "report_asks": "?" in thread.report[:_READ_CHARACTERS],
            "reported_by_maintainer": any(each.by_reporter and each.by_maintainer for each in self._posts),
            "has_maintainer": any(each.by_maintainer for each in self._posts),
            **{f"intent:{name}": intent == name for name in ("bug", "request", "question")},
            **{f"label:{name}": name in labels for name in LABEL_KINDS},
        }

    def _of_place(self, at: int) -> dict[str, float]:
        post, before, after = self._posts[at], self._posts[:at], self._posts[at + 1 :]
        asker = next((each for each in reversed(before) if not each.by_maintainer), None)
        by_reporter = [each for each in after if each.by_reporter]
        by_maintainers = [each for each in after if each.by_maintainer]
        return {
            "position": log1p(at),
            "first_by_maintainer": post.by_maintainer and not any(each.by_maintainer for each in before),
            "later_by_maintainers": log1p(len(by_maintainers)),
            "later_by_reporter": log1p(len(by_reporter)),
            "later_comments": log1p(len(after)),
            "asked_for": any(each.has_cue("asks_workaround") for each in before[-1:]),
            # A reply to a bystander is often about the bystander's own problem.
            "answers_bystander": asker is not None and not asker.by_reporter,
            "reporter_ends_glad": any(each.asserts(Says.THANKS, Says.WORKED) for each in by_reporter[-1:]),
            "reporter_goes_on": any(it.asks for each in by_reporter[:1] for it in each.sentences),
            "later_patch": any(each.has_cue("patch") for each in by_maintainers),
            **{
                f"later:{name}": any(each.asserts(name) for each in by_maintainers)
                for name in (Says.FIXED, Says.PLANS, Says.KEEP_OPEN)
            },
        }

    def _of_replies(self, at: int) -> dict[str, float]:
        post, taken = self._posts[at], self.receptions[at]
        reply = [each for each in self._posts[at + 1 : at + 1 + _REACH] if each.author != post.author][:1]
        return {
            "confirmed": min(2, len(taken.confirmed_by)),
            "failed_for": min(2, len(taken.failed_for)),
            "thanked": min(2, taken.thanked),
            "withdrawn": bool(taken.withdrawn),
            "is_echo": bool(taken.echo_of),
            "reply:by_reporter": any(each.by_reporter for each in reply),
            "reply:by_maintainer": any(each.by_maintainer for each in reply),
            **{
                f"reply:{name}": any(each.asserts(name) for each in reply)
                for name in (Says.THANKS, Says.WORKED, Says.FAILED)
            },
            **{
                f"reply:{name}": any(each.has_cue(name) for each in reply)
                for name in ("errors", "names_workaround", "proposes")
            },
        }

    def _of_closing(self, post: Post) -> dict[str, float]:
        thread, written = self._thread, seconds(post.created_at)
        is_known = thread.state == "closed" and thread.closed_at is not None
        until_closed = seconds(thread.closed_at or post.created_at) - written
        return {
            "closing_is_dated": is_known,
            "closed_on_it": is_known and abs(until_closed) <= _SAME_MOMENT_SECONDS,
            "after_closing": is_known and until_closed < -_SAME_MOMENT_SECONDS,
            "days_to_closing": log1p(max(0, until_closed) / _DAY),
            "days_since_opening": log1p(max(0, written - seconds(thread.created_at)) / _DAY),
        }
