"""The sentences in which a project says that a release, or a pull request, fixed something."""

import re
from collections.abc import Iterator
from functools import cache

from issuekb.reading.blocks import sentences
from issuekb.reading.references import references
from issuekb.reading.versions import NUMBER, Version, product_name

_FIXED = r"""\b(?: fixed | resolved | addressed | solved | closed | implemented | corrected | patched
    | repaired | remedied | rectified | sorted(?:[ ]out)? | taken[ ]care[ ]of )"""
_FIXES = r"(?:fix(?:es)?|resolves?|address(?:es)?|solves?|corrects?|implements?)"
_THIS = r"""(?: this | that | it | these
    | (?:this|that|the|your) [ ] (?:issue|bug|problem|crash|panic|error|regression|feature|change|fix) )"""
_PUBLISHED = r"(?:released|shipped|published|landed|rolled[ ]out|delivered)"
_SHIPPED = rf"""(?:
      (?: {_FIXED} | \b{_PUBLISHED} ) (?: [ ]{_THIS} | [ ]a[ ]fix (?:[ ]for[ ]{_THIS})? )?   # corrected this
    | \b (?: ships | (?:went|go|goes|gone|came)[ ]out )
    | (?:\b(?:is|are|be|was|been)|'s) [ ] (?:(?:now|already|finally)[ ])?                    # is now out
      (?:out|live|available|included)
    | \b (?: out[ ]now | now[ ](?:out|live|available|supported) )
    | \b (?:fix|patch) (?:[ ]for[ ]{_THIS})? [ ] (?:is|was|will[ ]be) (?:[ ]\w+)?            # the fix is
    | \b (?:this|it) [ ] (?: (?:is|was|has[ ]been) [ ] (?:supported|added) | exists )        # this was added
    | \b (?:added|support) [ ] (?:support[ ]for[ ])? (?:this|it|these)                       # we support this
)"""
_BY_PULL = re.compile(
    rf"""(?: {_FIXED} (?:[ ]{_THIS})? (?:[ ]now)? [ ] (?:by|in|via|with|through)    # fixed by #12
           | \bfix [ ] (?:is|was) [ ] (?:merged[ ])? in                             # the fix is in PR #12
         ) (?:[ ]pr | [ ]pull[ ]request)? [ ] (\S+)
    """,
    re.VERBOSE,
)
_DOUBT = re.compile(
    r"""\b(?: not | never | nothing | none | if | whether | unless
            | might | may | maybe | perhaps | possibly | chance
            | thought | supposed | should[ ]have (?=[ ]*$|[ ]been)
            | partial\w* | partly | workaround | hop(?:e|ing) | plan(?:s|ned|ning)?[ ](?:to|on|is) | aim\w*
            | upstream | similar | related | another | other | different | separate | bug[ ]that | which
            | regress (?!ion[ ](?:is|was|has)\b) \w*
        )\b | n't\b
    """,
    re.VERBOSE,
)
_TAKEN_BACK = re.compile(
    r"\b(?:but|then|later)\b.{0,60}\b(?:reverted|regressed|rolled back|came back|broke again)\b"
)
_FUTURE = re.compile(
    r"'ll\b|\b(?:will|going to|next|upcoming|once|soon|shortly|planned|goes out|should (?:go|be out|ship))\b"
)
_NOT_OUT = re.compile(
    r"(?:\bnot|n't)\b[^.]{0,30}\b(?:yet|out|released)\b|\b(?:unreleased|(?:to|will) be (?:out|released))\b"
)
_ELSEWHERE = re.compile(r"github\.com/([\w.-]{1,100}/[\w.-]{1,100})/|\b([\w.-]{1,100}/[\w.-]{1,100})#\d")
_LINK = re.compile(r"\[([^\[\]\n]{0,200})\]\(([^()\s]{0,500})\)")
_RELEASE_PAGE = re.compile(r"https?://[^\s/]{1,100}/[^\s/]{1,100}/[^\s/]{1,100}/releases/tag/")
_PULL_PAGE = re.compile(r"https?://[^\s/]{1,100}/[^\s/]{1,100}/[^\s/]{1,100}/(?:pull|issues)/")


def named_releases(text: str, repository: str) -> Iterator[tuple[Version, bool]]:
    """Each release that the text says has the fix, and whether it was still to come."""
    name = repository.lower().rpartition("/")[2]
    for linked in _sentences(text):
        # A sentence that points at another project gives that project's version.
        # Only the name is compared, since a repository keeps it when it moves to another owner.
        if {"".join(each).partition("/")[2] for each in _ELSEWHERE.findall(linked)} - {name}:
            continue
        sentence = _PULL_PAGE.sub("#", _RELEASE_PAGE.sub("", _LINK.sub(r"\1", linked)))
        sentence = " ".join(re.sub(r"[`*]|\b_|_\b", "", sentence).split())
        found = next(filter(None, (each.search(sentence) for each in _patterns(repository))), None)
        if found and _asserted(sentence, found) and (version := Version.parse(found["version"])):
            yield version, bool(_FUTURE.search(sentence[: found.end()]) or _NOT_OUT.search(sentence))


def named_pulls(text: str, repository: str) -> Iterator[int]:
    """The numbers in "fixed by #12"."""
    for sentence in _sentences(_LINK.sub(r"\2", text)):
        found = _BY_PULL.search(sentence)
        if found and _asserted(sentence, found):
            for ref in references(found[1], repository):
                if ref.repository.lower() == repository.lower():
                    yield ref.number


@cache
def _patterns(repository: str) -> list[re.Pattern[str]]:
    ours = "|".join(map(re.escape, (repository.lower().rpartition("/")[2], product_name(repository))))
    # Only words for this product may stand by the number: "fixed in Terraform 1.5" is about another.
    release = rf"""
        (?: (?:the|our|version|release|provider|latest|current|new|next|patch|{ours})
            [ ,(=:@-]{{1,3}} ){{0,4}}
        {NUMBER}
        (?! [ ]of[ ] (?! (?:(?:the|this|our)[ ])? (?:terraform[ ])? (?:[\w-]+[ ])? (?:provider|{ours}) ) )"""
    # Where no verb ties it to the fix, a number such as 13.1 is too often an operating system's.
    named = rf"""(?! \d+\.\d+ (?![\d.]*\.\d) ) {release} \)?
        (?: [ ]release | [ ]of[ ](?:the[ ])?[\w-]+ (?:[ ]provider)? )?"""
    opens = r"(?: ^\W{0,3} | [,;:—-][ ] | \b(?:and|so|think|believe)[ ] )"
    is_fixed = rf"{_THIS} [ ] (?:is|was|should[ ]be|has[ ]been) [ ] (?:now[ ])? {_FIXED}"
    has_it = rf""",? [ ] (?:(?:which|that|and|where|and[ ]it)[ ])? (?:(?:should|will)[ ])?
        (?: {_FIXES} [ ] {_THIS} | {is_fixed}
          | (?:has|have|contains?|includes?|carries|with|containing) [ ] (?:a|the) [ ] fix
            (?! [ ]for[ ] (?!{_THIS}\b) )
        ) \b"""
    forms = (
        # "We corrected this in version 2.4.0", "Fixed by #12 and released as v2.4.0"
        rf"""{_SHIPPED} (?:[ ]now)? (?: [ ](?:by|in|via)[ ](?:pr[ ])?\#\d+ ,? (?:[ ]and)? )? [ ] \(?
             (?: in | with | by | since | as (?:[ ]of|[ ]part[ ]of)? | starting[ ](?:with|in|from)
               | from (?=.{{1,30}}onward) )
             :? [ ] \(? {release}""",
        # "Version 2.4.0 fixes this", "v2.4.0 is out and has the fix"
        rf"""{opens} {named}
             (?: [ ](?:is|was|has[ ]been) [ ](?:now[ ]|just[ ])? (?:out|available|{_PUBLISHED}) (?:[ ]now)? )?
             {has_it}""",
        # "Please upgrade to 2.4.0, which fixes it", "I released 2.4.0 with a fix"
        rf"""\b (?: (?:upgrad|updat)(?:e|ing)[ ]to | try | {_PUBLISHED} | cut | tagged )
             [ ] {named} (?:[ ]or[ ](?:later|newer))? {has_it}""",
        # "As of 2.4.0 this is fixed"
        rf"""{opens} (?:as[ ]of|since|in|starting[ ]with) [ ] {named} ,? [ ]
             (?: {is_fixed} | this[ ]is[ ](?:now[ ])?supported
               | we[ ](?:now[ ])?support[ ](?:this|it) ) \b""",
    )
    return [re.compile(form, re.VERBOSE) for form in forms]


def _sentences(text: str) -> list[str]:
    if not any(map(str.isdigit, text)):
        return []
    return [text[start:end].lower().replace("’", "'") for start, end in sentences(text)]


def _asserted(sentence: str, found: re.Match[str]) -> bool:
    """False for a question, a doubt, a denial, and a fix that did not last."""
    before, after = sentence[max(0, found.start() - 200) : found.start()], sentence[found.end() :][:200]
    clause = re.split(r",|—| --? ", after[:40])[0]
    asks = clause.rstrip().endswith("?") or found[0].endswith("?")
    return not (asks or _DOUBT.search(before) or _TAKEN_BACK.search(after))
