"""Whether a comment can be published away from its thread, for a reader who has seen only the problem.

The bot's comment links to the thread and is read once. An entry stands for years, so it asks for more.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, takewhile

from issuekb.answers.members import Member
from issuekb.answers.posts import CUT, fingerprint, plain
from issuekb.answers.records import Advice
from issuekb.reading.blocks import Block, blocks
from issuekb.service.faq.sequel import was_contested, was_overtaken, was_taken_back

_FEWEST_WORDS = 16
"""Less, without code, is a verdict without its reason."""
_FEWEST_WORDS_OF_A_REFERRAL = 40
"""Less, without code, only sends the reader on to another page."""
_MOST_QUOTES = 2
"""A reply to more passages than this is a conversation."""
_LONGEST_ECHO = 80
"""Characters. A shorter comment, such as "Is there a workaround?", brings no case of its own."""
_OPENING_CHARACTERS = 160
_PASSING_YEARS = 1
"""How long "not yet" can be taken to hold."""

_LEANS_ON_THE_THREAD = re.compile(
    r"""\b(?: (?:see|said|mentioned|explained|described|noted|suggested|linked|posted|shown|discussed)
                \ (?:\w+\ )?(?:above|earlier|before|previously)                     # as I said above
            | (?:comments?|answers?|suggestions?|workarounds?|solutions?|discussion|posts?)\ above
            | (?:above|previous|last|earlier|first)\ (?:comment|answer|suggestion|reply|post)
            | (?:as|like)\ i\ (?:said|mentioned|explained) | in\ this\ thread | the\ op
            | (?:your|the|that)\ (?:screenshot|screencast|gist|video|attachment)
            | (?:your|those|these)\ (?:logs?|debug\ output|verbose\ output|trace)
            | (?:the|that|your|these|those)\ work-?arounds?(?!\ (?:is|for|here)\b)
            | as\ you\ (?:point|sa[iy]|note|mention)\w* | your\ (?:\w+\ )?(?:script|snippet|repro\w*|diff)
            | (?:from|in)\ the\ logs )\b
      | ^\+1 | ^you\ (?:can|could)\ also\b
      | ^\W*(?: also | again | and | but | or | otherwise | alternatively | additionally | another
              | as\ an\ aside | btw | fwiw | basically\ (?:yes|no) | nice | great | exactly
              | in\ that\ case | that\ said | actually | neither | they | both | edit | update
              | never\ ?mind | nvm | oops | same | agreed? | i\ agree )\b       # it goes on from another
    """,
    re.VERBOSE,
)
_POINTS_AT_A_QUOTE = re.compile(
    r"\W*(?:yes|yeah|yep|no|nope|neither|correct|right|sure|because|it|that|they)\b"
)
_UNSURE = re.compile(
    r"""\b(?: not\ (?:\w+\ )?(?:sure|certain) | i(?:'m|\ am)\ (?:\w+\ )?(?:unsure|unclear|confused|guessing)
            | i\ (?:\w+\ )?(?:don't|do\ not)\ (?:\w+\ )?(?:know|understand|follow|get)
            | (?:my|a)\ (?:\w+\ )?guess | i(?:'d)?\ (?:guess|wonder) | no\ idea | maybe | perhaps
            | (?:can't|cannot|unable\ to|couldn't)\ reproduce )\b""",
    re.VERBOSE,
)
_ASKS_FOR_MORE = re.compile(
    r"""\b(?:can|could|would)\ you\ (?:\w+\ )?
            (?:share|provide|post|include|show|tell|say|confirm|check|explain|clarify|give|elaborate|run)\b
      | \bplease\ (?:\w+\ )?(?:share|provide|post|include|fill|attach|clarify)\b
      | \bwhat\ (?:version|happens|are\ you|do\ you)\b[^.?]{0,120}\?""",
    re.VERBOSE,
)
_SCOLDS = re.compile(
    r"""\b(?: please\ (?:\w+\ )?(?:read|stop|don't|do\ not|search) | (?:did|have)\ you\ (?:\w+\ )?read
            | why\ (?:you're|you\ are|are\ you|did\ you)\ (?:\w+\ )?(?:fil|report|open|ask|post)\w+
            | what's\ the\ point | issue\ template | search\ the\ (?:issue\ )?tracker
            | rude | entitled | ridiculous | silly | nonsense | stupid | complaining | wtf | umm+ | sigh
            | lol )\b""",
    re.VERBOSE,
)
_PROMISES = re.compile(
    r"""\b(?: (?:next|upcoming|future)\ (?:\w+\ )?(?:release|version)
            | (?:on|in|to)\ (?:master|main)\b(?![./]) | unreleased | working\ on | roadmap
            | in\ progress | in\ the\ (?:future|works) | eventually | soon | (?:we're|we\ are)\ planning
            | will\ be\ (?:fixed|released|in|available|added|supported)
            | (?:i|we)(?:'ll|\ will|\ should|\ could|\ can|\ (?:need|plan|intend|want)\ to)\ (?:\w+\ )?
                (?:fix|add|look|change|support|improve|implement|investigate|ship|release)
            | (?:a\ pr|prs|patches|pull\ requests?)\ (?:\w+\ ){0,3}welcome )\b""",
    re.VERBOSE,
)
_FOR_NOW = re.compile(
    r"""\b(?: not\ (?:\w+\ ){0,5}yet | currently | right\ now | today | open\ bug
            | at\ (?:present|the\ moment|this\ (?:time|point))
            | (?:not|isn't|aren't)\ (?:supported|implemented)
            | (?:don't|doesn't|not)\ (?:\w+\ )?support )\b | n't\ (?:\w+\ ){0,5}yet\b""",
    re.VERBOSE,
)
_OPTION = re.compile(r"(?<![\w-])--?[A-Za-z][\w-]{0,40}")
_FOR_EVERYONE = re.compile(
    r"work[- ]?a?round|\b(?:for|to|if) (?:anyone|others|other people|those who)\b", re.I
)
_ASSENT = re.compile(r"\W*(?:yes|yeah|yep|yup|no|nope|right|correct|indeed|that's right)\b", re.I)
_RELEASE = re.compile(r"\d\.\d")
_CODE_SPAN = re.compile(r"`(?:(main|master)|[^`\n]{1,400})`")
_MENTION = re.compile(r"(?<![\w/`])@([a-z0-9][\w-]{0,38})")


def faults(advice: Advice, source: Member, years_old: float, *, is_fixed: bool = False) -> Iterator[str]:
    """Each reason not to publish it. With `is_fixed` a known release is shown above it."""
    parts = blocks(advice.markdown)
    written = plain("\n".join(each.text for each in parts if each.kind in ("prose", "list")))
    words = _CODE_SPAN.sub(lambda span: span[1] or "CODE", written)
    has_own_code = any(each.kind == "code" for each in parts)
    has_code = has_own_code or "CODE" in words
    thread = source.thread
    if "![" in written or "<img" in written:
        yield "cannot be shown whole"
    if advice.failures:
        yield "failed for others"
    needed = _FEWEST_WORDS_OF_A_REFERRAL if "URL" in words or "#" in words else _FEWEST_WORDS
    if len(words.split()) < needed and not has_code:
        yield "says too little"
    if advice.markdown.startswith(CUT.text) or (CUT.text in advice.markdown and not has_own_code):
        yield "has lost a part"
    if advice.markdown.endswith(":"):
        yield "breaks off"
    is_unproven = not (has_code or advice.confirmations) or _only_repeats_the_report(advice, source)
    if not advice.by_maintainer and (advice.kind == "fixed" or is_unproven):
        yield "is hearsay"
    if advice.comment_id is None and not (has_own_code or advice.confirmations):
        yield "is part of the question"
    if advice.kind == "explanation" and _is_mid_discussion(advice, source):
        yield "is not the project's first or last word"
    if _LEANS_ON_THE_THREAD.search(words) or set(_MENTION.findall(words)) - {thread.author.login.lower()}:
        yield "leans on the thread"
    if _replies_to_quotes(advice, source):
        yield "replies to words that are not shown"
    if _answers_a_later_comment(advice, source):
        yield "answers a later comment"
    if _UNSURE.search(words[:_OPENING_CHARACTERS]) or "?" in words:
        yield "is unsure"
    if _ASKS_FOR_MORE.search(words):
        yield "asks for more"
    if _SCOLDS.search(words):
        yield "scolds"
    if _PROMISES.search(words) and (thread.state == "closed" or years_old > _PASSING_YEARS):
        yield "promises a change"
    if was_taken_back(source, advice.written_at):
        yield "was corrected"
    if not is_fixed and was_contested(advice, source):
        yield "was not the last word"
    if advice.kind != "fixed" and not is_fixed:
        if (
            _FOR_NOW.search(words)
            and thread.state == "closed"
            and (years_old > _PASSING_YEARS or " yet" in words)
        ):
            yield "was true for a while"
        if was_overtaken(advice, source):
            yield "was overtaken"


def with_losses_marked(advice: Advice, source: Member) -> Advice:
    """Quoted text is left out of an answer, even a passage of the manual that its writer announced."""
    markdown = advice.markdown
    for before, quote in pairwise(_written(advice, source)):
        is_announced = before.kind == "prose" and before.text.endswith(":")
        if is_announced and _is_left_out(quote, advice):
            markdown = markdown.replace(before.text, f"{before.text}\n\n{CUT.text}", 1)
    return replace(advice, markdown=markdown)


def _written(advice: Advice, source: Member) -> tuple[Block, ...]:
    return blocks(next((each.body for each in source.thread.comments if each.id == advice.comment_id), ""))


def _is_left_out(block: Block, advice: Advice) -> bool:
    return block.kind == "quote" and fingerprint(block.text) not in fingerprint(advice.text)


def _replies_to_quotes(advice: Advice, source: Member) -> bool:
    written = _written(advice, source)
    replies = [reply for quote, reply in pairwise(written) if _is_left_out(quote, advice)]
    points_at_one = any(_POINTS_AT_A_QUOTE.match(plain(it.text)) for it in replies)
    report = fingerprint(source.thread.report)
    quotes = (fingerprint(each.text) for each in written if _is_left_out(each, advice))
    quotes_something_else = any(quote not in report for quote in quotes)
    return len(replies) > _MOST_QUOTES or points_at_one or quotes_something_else


def _only_repeats_the_report(advice: Advice, source: Member) -> bool:
    options = set(_OPTION.findall(advice.text))
    is_known = options and options <= set(_OPTION.findall(source.thread.body))
    return bool(is_known and advice.comment_id and "`" not in advice.text)


def _answers_a_later_comment(advice: Advice, source: Member) -> bool:
    """Once others have added their details, a reply is often about those, which the entry does not show."""
    earlier = list(takewhile(lambda post: post.comment_id != advice.comment_id, source.posts))
    details = [post for post in earlier if not post.for_project and len(post.fingerprint) > _LONGEST_ECHO]
    if advice.comment_id is None:
        return False
    # After the closing, the project replies to whoever has just turned up.
    closed = source.thread.closed_at
    if (
        earlier
        and closed
        and earlier[-1].created_at > closed
        and advice.by_maintainer
        and not earlier[-1].for_project
    ):
        return True
    if not details:
        return bool(earlier and _ASSENT.match(advice.text))
    has_own_question = "?" in details[-1].prose and not details[-1].by_reporter
    opening = advice.text[:_OPENING_CHARACTERS]
    announces = _RELEASE.search(opening) if advice.kind == "fixed" else _FOR_EVERYONE.search(opening)
    names_its_point = announces or advice.confirmations > 1
    return has_own_question or not names_its_point


def _is_mid_discussion(advice: Advice, source: Member) -> bool:
    return advice.comment_id in [each.comment_id for each in source.posts if each.for_project][1:-1]
