"""How people say that an issue is over, or that it is not. It reads posts' sentences, in lower case."""

import re

from issuekb.answers.outcomes import tells_failure, tells_success
from issuekb.answers.posts import Post

_THIS = r"""(?: this (?:\ one)? | it | that
    | (?:this|the|my|our|your) \ (?:original\ )? (?:issue|bug|problem|ticket|question|feature|request) )"""
_ADVERBS = r"(?:(?!part|most|large)(?:\w+ly|now|also|already|just|indeed|all)\ ){0,2}"
_MAY_CLOSE = re.compile(
    rf"""\b {_THIS} \ {_ADVERBS} (?:can|could|should|may) \ {_ADVERBS}
            be\ (?:closed|marked\ as\ (?:re)?solved)                       # this can be closed
      | \b (?: feel\ free\ to | (?:we|you)\ (?:can|could|should) | (?:safe|ok|okay|fine|happy)\ to | please )
        \ {_ADVERBS} close (?: \ {_THIS} | (?=\W*$) )                      # feel free to close
    """,
    re.VERBOSE,
)
_CLOSES = re.compile(
    r"^\W*closing\b(?: this| as| for now| in favou?r|\W*$)|\b(?:going to|i'll|i will) close this"
)
_DONE = r"(?:fixed|resolved|solved|implemented|addressed|shipped|released|done|completed?)"
_IS_DONE = re.compile(
    rf"""\b {_THIS} \ {_ADVERBS}
            (?: is | was | got | ha(?:s|ve)\ {_ADVERBS}been | should\ (?:now\ )?be
              | (?:seems|appears|looks)(?:\ to\ (?:be|have\ been))? )
            \ {_ADVERBS} {_DONE}
            (?= \W*$ | [,.!] | \ (?:in|by|via|with|as\ of|since|now|on\ (?!purpose)\w+|for\ me)\b )
      | ^\W* (?:(?:should\ be|now|already)\ )?
            (?:fixed|resolved|implemented|shipped|released|closed|added)
            \ (?:in|by|via|with|as\ of)\ (?:pr\ |version\ )? (?:\#\d|URL|v?\d+\.\d)   # fixed by #12
      | \b {_THIS} \ (?: is\ now\ (?:supported|available|possible) | now\ exists | exists\ now
                       | is\ (?:supported|available|possible)\ (?:now|as\ of|since) )
      | \b we\ (?: now\ (?:support|do|have)\ (?:this|that|it) | (?:support|do|have)\ (?:this|that|it)\ now )
      | \b no\ longer\ (?:an\ issue|a\ problem|reproduc\w+)
      | \b (?:can't|cannot|can\ not)\ reproduce\ (?:\w+\ ){{0,2}}any\ ?more
    """,
    re.VERBOSE,
)
_NAMES_A_CHANGE = re.compile(r"#\d|URL|\b(?:pr|pull request|commit|branch|patch|should be)\b")
_IS_OUT = re.compile(r"\b(?:was|been|already|merged|released|shipped|landed|now|latest)\b|\b\d+\.\d+")
_SATISFIED = re.compile(
    r"""\b (?:answers|answered)\ (?:it|my|the) \b                          # that answers my question
      | \b (?:exactly|just|precisely)\ what\ (?:i|we)\ (?:was\ |were\ |am\ )?(?:need|want|look|after)
      | \b (?:that's|this\ is|that\ is)\ what\ (?:i|we)\ (?:was\ |were\ )?(?:need|look|miss)
      | \b (?:that|this)\ was\ (?:it\W*$|the\ (?:issue|problem|cause|culprit))
      | \b (?:problem|issue|mystery)\ (?:re)?solved
      | \b (?:i|we)\ (?:have\ |finally\ |just\ )?
            (?:figured\ (?:it|this)\ out|got\ (?:it|this)\ (?:working|to\ work))
      | \b (?:my|our)\ (?:own\ )?(?:mistake|fault|bad)\b | \buser\ error | \bfalse\ alarm
      | \b sorry\ for\ the\ noise | \bnever\ ?mind\b | \bclears\ (?:it|that|things)\ up
    """,
    re.VERBOSE,
)
_THANKS = re.compile(r"\bthank|\bthx\b|\bmakes\ sense|\bgot\ it\b|\bunderstood\b|\bperfect\b|\bgood to know")
_UNSURE = re.compile(
    r"""\b(?: if | unless | once | when | until | after | whether | before | not | never | maybe | might
            | chance | recall
            | perhaps | hope\w* | thought | wish | part\w* | most\w* | some | half
            | how | why | so\ that | issues\ that )\b
      | n't\b
    """,
    re.VERBOSE,
)
_CONDITION = re.compile(r"\b(?:if|unless|once|when|until|upstream)\b")
_MORE_TO_DO = re.compile(
    r"""\b(?: however | although | though | still | except | remain\w* | unfortunately | sadly | ideally
            | but | work-?\ ?arounds? | hack\w* | for\ now | mean\ ?(?:time|while) | temporar\w+ | yet
            | hope\w* | wish | look(?:ing)?\ forward | in\ the\ future | eventually )\b
      | \b(?:would|might|could|'d)\ (?:\w+\ )?be\ (?:\w+\ )?
            (?:nice|great|good|helpful|useful|better|cool|awesome|worth)    # it would be nice
      | \b(?:i|we)(?:'ll|\ will)\ (?!close|use|go\ with|stick|switch)       # i'll try it
      | \b(?:same|similar)\ (?:here|issue|problem|error) | \+1\b | \bme\ too\b | \bany\ (?:update|news)
      | \b(?:should|could)\ (?:\w+\ )?be\ (?:documented|mentioned|added|improved|clearer)
      | \b(?:a|some)\ (?:\w+\ )?(?:hint|warning|note|mention)\b | \bsurprising | \bconfusing
    """,
    re.VERBOSE,
)
_PLANS_WORK = re.compile(
    r"""\b we\ (?:\w+ly\ |also\ |do\ )? (?: should | could | need\ to | ought | might | may | plan | want\ to
                                         | intend | hope | can\ (?:add|improve|fix|consider|document) )\b
      | \b (?:i|we)(?:'ll|\ will|\ can|'m\ going\ to|'d\ like\ to)\ (?:\w+\ )?
            (?:fix|add|look|take\ a\ look|investigate|improve|update|document|work\ on|consider)
      | \b (?:pr|pull\ request|patch|contribution)s?\ (?:\w+\ ){0,4}(?:welcome|appreciated|accepted)
      | \b (?:accept|review|welcome|open\ to)\ (?:an?\ )?(?:pr|pull\ request|patch|contribution)
      | \b (?:is|'s|like|seems)\ (?:\w+ly\ |indeed\ )?a\ bug\b | \b(?:seems|sounds)\ (?:reasonable|good)
      | \b (?:i'm|i\ am|we're|we\ are)\ (?:open\ to|working\ on) | \broadmap\b | \bnot\ yet\b
      | \b (?:support\w*|possible)\b [^.\n]{0,40} \b(?:yet|currently|at\ the\ moment|right\ now)\b
      | \b currently\ (?:no|not|don't|doesn't)\b                           # it is missing, not refused
    """,
    re.VERBOSE,
)
_SETS_APART = re.compile(
    r"""\b(?: unrelated | separate\w* | different | distinct | split\w* | loosely | original\ (?:report|issue)
            | also\ track\w* | continue\ to )\b
    """,
    re.VERBOSE,
)
_ASSENTS = re.compile(r"\W*(?:yes|yep|yeah|great|glad|awesome|nice|no (?:problem|worries)|you're welcome)\b")
_KEEPS_OPEN = re.compile(
    r"""\b (?:keep|leav|kept|left|stay|remain)\w* \ (?:\w+\ ){0,3} open\b  # let's keep this open
      | \b re-?open(?:ing|ed)\b | \b(?:i'll|will|let's|to)\ re-?open\b
      | \b (?:use|using|keep|keeping|repurpos\w+)\ this\ (?:\w+\ )?(?:to|for|as\ (?:a|the))\ track
      | \b track\w*\ (?:\w+\ ){0,3}(?:here\W*$|in\ this\ issue)
      | \b (?:not|n't)\ (?:\w+\ ){0,3}close\ (?:this|it)
      | \b (?:inadvertently|incorrectly|accidentally)\ (?:auto-)?closed
    """,
    re.VERBOSE,
)


def says_to_close(post: Post) -> str | None:
    """The sentence, if there is one. "Can we close this?" only asks."""
    return _asserted(post, _MAY_CLOSE)


def closes(post: Post) -> bool:
    return bool(_asserted(post, _CLOSES))


def says_it_is_done(post: Post) -> str | None:
    return _asserted(post, _IS_DONE)


def may_be_pending(sentence: str) -> bool:
    """On an open issue, "fixed by #12" usually means under review: merging would have closed it."""
    return bool(_NAMES_A_CHANGE.search(sentence)) and not _IS_OUT.search(sentence)


def says_it_helped(post: Post) -> str | None:
    return _asserted(post, _SATISFIED) or next(filter(tells_success, post.sentences), None)


def thanks(post: Post) -> bool:
    return bool(_THANKS.search(post.prose))


def assents(post: Post) -> bool:
    return len(post.blocks) == 1 and bool(_ASSENTS.match(post.prose))


def sets_apart(post: Post) -> bool:
    """As in "let's track that in #12, since it is unrelated to this report"."""
    return bool(_SETS_APART.search(post.prose))


def leaves_something(post: Post) -> bool:
    """A question, a failure, a wish or a reservation."""
    return asks(post) or bool(_MORE_TO_DO.search(post.prose)) or any(map(tells_failure, post.sentences))


def asks(post: Post) -> bool:
    return any(each.rstrip(" )").endswith("?") for each in post.sentences)


def plans_work(post: Post) -> bool:
    return bool(_PLANS_WORK.search(post.prose))


def keeps_open(post: Post) -> bool:
    return any(map(_KEEPS_OPEN.search, post.sentences))


def _asserted(post: Post, pattern: re.Pattern[str]) -> str | None:
    for sentence in post.sentences:
        found = pattern.search(sentence)
        if not found or sentence.rstrip().endswith("?"):
            continue
        if not (_UNSURE.search(sentence[: found.start()]) or _CONDITION.search(sentence[found.end() :])):
            return sentence
    return None
