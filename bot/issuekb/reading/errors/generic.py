"""Errors that unrelated faults share, so that having one in common says nothing by itself."""

import re

from issuekb.patterns import regex
from issuekb.reading.errors.signatures import Signature
from issuekb.reading.errors.stock import is_heading
from issuekb.reading.errors.traces import has_runtime_message

_FEWEST_WORDS = 3
_SUMMARY_WORDS = 6
"""Anything longer is a sentence, which may hold its own cause."""
_EXPLAINING_WORDS = 10
"""A cause of this length explains itself, even if it holds a word such as "forbidden"."""

_ALWAYS = regex(
    r"""deadline\ exceeded | context\ cancell?ed | time\ ?out | timed\ out                  # the network
      | connection\ (?:reset|refused|closed) | no\ such\ host | unknown\ authority
      | (?:permission|access)\ ?(?:is\ )?denied | not\ authorized | authorizationfailed     # the account
      | no\ valid\ credential | find\ default\ credentials | ^eresolve
      | too\ many\ requests | throttl | (?:rate|quota|limit)\ ?exceeded | already\ exists
      | root\ resource\ was\ present | ^cycle | state\ lock | non\ existent\ remote  # the configuration
      | unsupported\ (?:argument|block|attribute) | missing\ required
    """,
    re.VERBOSE,
)
_IF_BRIEF = regex(
    r"""unauthori[sz]ed | forbidden | not\ ?found | no\ such\ file | internal\ ?(?:server|error) | http5\d\d
      | bad\ ?request$ | invalid\ (?:request|argument|parameter|input)s?(?:\ badrequest)?$
      | validationexception$
      | unexpected\ (?:eof|end\ of\ json) | looking\ for\ beginning\ of\ value | failed\ to\ \w+(?:\ \w+)?$
      | authentication\ failed | invalid\ credentials
    """,
    re.VERBOSE,
)
_ONLY_AN_ACTION = regex(r"(?i)(?:error |unable to |failed to |could not )\w+[^:]*|(?!missing)[a-z]+ing [^:]*")


def is_bare(signature: Signature) -> bool:
    """A summary whose detail was cut off says only what was being done, or what kind of fault it is."""
    text, words = signature.text, len(signature.key.split())
    if signature.attribute:
        return False
    if is_heading(text):
        return words <= _SUMMARY_WORDS or text.startswith(("Provider", "Unable"))
    return words <= _SUMMARY_WORDS and bool(_ONLY_AN_ACTION.fullmatch(text))


def is_generic(signature: Signature) -> bool:
    if signature.frames:
        return False
    key = signature.key
    if len(key.split()) < _FEWEST_WORDS or _ALWAYS.search(key) or is_bare(signature):
        return True
    if has_runtime_message(key) and not signature.is_stock:
        return True
    return len(signature.cause.split()) < _EXPLAINING_WORDS and bool(_IF_BRIEF.search(key))
