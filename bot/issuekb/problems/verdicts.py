"""How a thread ended where no step was given: a maintainer's conclusion, or another issue that solved it."""

from issuekb.comments.posts import Post
from issuekb.problems.members import Member
from issuekb.problems.records import SolvedElsewhere, Verdict, VerdictKind
from issuekb.reading.cautions import cautions
from issuekb.reading.secrets import mask_secrets
from issuekb.reading.sentences.records import Says

_LAST_WORDS = 3
"""An opinion that maintainers went on to discuss at length was not their conclusion."""
_LONGEST_QUOTE = 600
_BRIEF = 80
"""A shorter sentence, such as "This is intentional.", helps nobody without the reason that follows it."""
_KINDS: dict[Says, VerdictKind] = {Says.UPSTREAM: "upstream", Says.INTENDED: "by-design"}
_SECOND_THOUGHTS = (Says.TAKES_BACK, Says.KEEP_OPEN, Says.PLANS, Says.FIXED)


def find_verdict(member: Member) -> Verdict | None:
    said = [post for post in member.posts if post.by_maintainer]
    if redirect := member.redirect:
        for post in (each for each in said if each.comment_id == redirect.comment_id):
            for sentence in (each for each in post.sentences if redirect.target in each.refs):
                return _verdict("tracked-elsewhere", sentence.text, member, post)
    for post in reversed(said[-_LAST_WORDS:]):
        for at, sentence in enumerate(post.sentences):
            claims = sentence.asserted(*_KINDS)
            if claims and not sentence.asserts(*_SECOND_THOUGHTS):
                longer = " ".join(each.text for each in post.sentences[at : at + 2])
                is_brief = len(sentence.text) < _BRIEF and not longer.endswith(":")
                return _verdict(_KINDS[claims[0].says], longer if is_brief else sentence.text, member, post)
        if post.asserts(*_SECOND_THOUGHTS):
            break
    return None


def solved_elsewhere(member: Member) -> SolvedElsewhere | None:
    thread = member.thread
    for post in (each for each in reversed(member.posts) if each.by_reporter):
        for sentence in (each for each in post.sentences if each.asserts(Says.WORKED)):
            others = [each for each in sentence.refs if each != thread.ref]
            if len(others) == 1 and not sentence.asserts(Says.FAILED, Says.FIXED):
                owners = {
                    name.lower().partition("/")[0] for name in (thread.repository, others[0].repository)
                }
                return SolvedElsewhere(
                    thread.comment_url(post.comment_id), others[0] if len(owners) == 1 else None
                )
    return None


def _verdict(kind: VerdictKind, words: str, member: Member, post: Post) -> Verdict:
    # A verdict is shown with no caution, so one that holds risky steps is only linked.
    is_quotable = len(words) <= _LONGEST_QUOTE and (kind == "tracked-elsewhere" or not cautions(words))
    thread, quote = member.thread, mask_secrets(words) if is_quotable else None
    return Verdict(
        kind, quote, thread.comment_url(post.comment_id), post.author.login, thread.ref, post.comment_id or 0
    )
