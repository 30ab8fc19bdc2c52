"""Turns of phrase that suggest what a sentence is doing. Most are only features of the model for comments.

A cue is a hint, with no mood; `sentences/` reads what a sentence claims. The patterns read its plain form.
They are verbose, so a space that counts has a backslash before it. What a comment puts in double quotes is an
example, and a test checks that the cue finds it. Train the model again after changing one.
"""

import re
from functools import lru_cache

from issuekb.patterns import regex

# Stems of verbs that name a step. The endings are added below, and `sett?` covers "set" and "setting".
_VERBS = (
    "us|add|sett?|runn?|pass|remov|delet|pinn?|downgrad|switch|chang|disabl|enabl|install|reinstall|uninstall"
    "|specify|replac|wrapp?|mov|renam|export|creat|recreat|clear|clean|revert|roll|import|re-?import|putt?"
    "|splitt?|defin|declar|dropp?|omitt?|comment|restart|rebuild|edit|copy|forc|turn|avoid|ignor|leav|giv"
    "|grant|mak|convert|cast|call|point|plac|provid|configur|increas|rais|lower|reduc|unsett?|wait|apply"
    "|keep|build|stay|writ|hold|swapp?|choos|pick|supply|attach|mark|restor|activat|deactivat|exclud|includ"
    "|overrid|target|taint"
)
ACTION = rf"(?:{_VERBS})(?:e|ed|ing)?\b"
"""Such a verb in any form: "remove", "removed", "removing"."""

# Such a verb as an order, "remove", and verbs that name a step only as an order.
_IMPERATIVE = rf"(?: (?:{_VERBS})e? | try | do | tell | let(?!\ me|\ us|'s) | list|spell|state|take|match )\b"
# Any words within one sentence. The dot in `main.tf` or 1.2 does not end it.
_SPAN = r"(?: [^.?!\n] | \.(?=\S) ){0,160}?"
_WORKAROUND = r"work[- ]?arounds?"

_REMEDY_CUES = {
    "names_workaround": rf"""
        \b{_WORKAROUND}                                             # "a work-around"
    """,
    "offers_workaround": rf"""
        # "as a temporary workaround", "here's the workaround"
        \b(?:as\ an?\ |my\ |our\ |here's\ (?:a|the)\ |here\ is\ (?:a|the)\ |found\ an?\ )
            (?:\w+\ ){{0,2}} {_WORKAROUND}
        # "workaround:", "the fix for me was to log in", "the trick is quoting it"
      | \b(?:{_WORKAROUND}|solution|fix|trick|mitigation)
            (?: \ (?:for|i|we|that|here|in)\b [^.?\n]{{0,40}}? )?
            (?: \ ?:
              | \ (?:is|was|would\ be|seems\ to\ be)
                (?: : | \ to\b | \ (?:just|simply)\b | \ \w+ing\b | \ CODE)
            )
      | ^[# ]{{0,7}} (?:\w+\ )? {_WORKAROUND}$                      # "## known workarounds"
    """,
    "worked_around": r"""
        # "we got past it", "worked round this"
        \b(?:work(?:ed|ing)?|g[eo]t(?:ting)?)\ (?:a?round|past)\ (?:it|this|that|the|by|with)
      | \bwork(?:ed|ing)\ around                                    # "working around both bugs"
      | \bbypass | \bcircumvent | \bsidestep | \bunblock | \bmitigat    # "this bypasses the check"
    """,
    "asks_workaround": rf"""
        # "is there a known workaround", "we need a solution"
        \b(?:any|is\ there\ an?|no|without\ an?|need\ an?|for\ an?|know\ of\ an?)
            \ (?:\w+\ ){{0,2}} (?:{_WORKAROUND}|solution)
      | {_WORKAROUND} [^.\n]{{0,40}} \?                             # "which workaround do you use?"
      | \bany\ (?:updates?|news|ideas?|progress|eta)\b              # "any news"
    """,
    "meanwhile": r"""
        \bfor\ now\b | \bmean\ ?(?:time|while)\b | \btemp(?:orar|\b)  # "for now", "in the meantime"
      | \btime\ being\b | \buntil\ (?:then|this|it|that|the)\b      # "until this is fixed"
      | \bstop-?gap | \binterim\b                                   # "as a stopgap"
    """,
    "solved_by": rf"""
        # "solved it by simply deleting the cache", but not: works with anything
        \b(?:fix(?:ed)?|(?:re)?solved?|avoid(?:ed)?|work(?:s|ed|ing)?|around|managed|able)\b {_SPAN}
        \ (?:by|after|with|via)\ (?:\w+ly\ |just\ )? (?!\w*thing)\w+ing\b
    """,
    "doing_helps": rf"""
        # "removing main.tf fixed it", "restarting did the trick"
        \b(?:{_VERBS})ing\b {_SPAN}
        \b(?: fix(?:es|ed) | (?:re)?solve[sd] | work(?:s|ed) | help(?:s|ed) | avoids
            | d(?:id|oes)\ (?:the\ trick|it) | clear(?:s|ed) | stop(?:s|ped) | got | gets
            | go(?:es)?\ away | made | makes | lets
        )\b
    """,
    "works_if": rf"""
        # "it works only if the path is short"
        \b(?:works?|worked|succeeds|compiles|goes\ away|fine)\ (?:\w+\ )? (?:if|when|once|with)\b
      | \bif\ (?:i|you|we)\ {ACTION}                                # "if you remove the block"
    """,
    "outcome": r"""
        # "and then it works", "and the plan is clean"
        \band\ (?:then\ )? (?:it|they|everything|the\ \w+|\w+s)\ (?:\w+\ )?
            (?: works? | worked | succeed | pass | stops?\b | stopped | disappear
              | go(?:es)?\ (?:away|through) | went\ (?:away|through)
              | (?:is|are|was|comes\ back)\ (?:gone|fine|clean|empty|happy)
            )
      | \b(?:goes|went)\ (?:through|away)\b                         # "the error goes away"
      | \bno\ more\ (?:diff|drift|error|crash)                      # "no more crashes"
    """,
    "ended_up": r"""
        \bended\ up\b                                               # "we ended up forking it"
      | \b(?:i|we)(?:'ve|\ have)?\ (?:had|managed|resorted)\ to\b   # "i had to log in again"
      | \b(?:was|were)\ able\ to\b                                  # "i was able to build it"
      | \bwhat\ (?:worked|works|i\ did|we\ did)                     # "what worked for us"
    """,
    "we_did": rf"""
        # "i just removed it", "we're currently using a fork"
        \b(?:i|we)(?:'ve|'m|'re|\ have|\ am|\ are)?\ (?:just\ |also\ |then\ |currently\ |\w+ly\ )? {ACTION}
    """,
    "you_can": rf"""
        # "you can also set it", "you may want to try a mirror"
        \b(?:you|one|users?)\ (?:can|could|may|might) (?:\ want\ to)?
        \ (?:also\ |just\ |still\ |always\ |\w+ly\ )? (?:{_IMPERATIVE}|work)
    """,
    "you_need": r"""
        # "you'll probably need a token"
        \byou(?:'ll|'d|\ will|\ would|\ may|\ might)?\ (?:just\ |also\ |probably\ )?
            (?:need|have\ to|must|should|want)\b
      | \bmake\ sure\b | \b(?:recommend|suggest)\b                  # "make sure that", "i suggest a retry"
    """,
    "imperative": rf"""
        # An order that opens a line, a clause or a list item: "delete it", "if so, then just run it"
        (?: ^ | [.:,;!]\  | -\ )
        (?:(?:just|simply|then|or|so|and|first|please|either|instead|now|manually)\ ){{0,2}} {_IMPERATIVE}
    """,
    "try": r"""
        \b(?:can|could|would)\ you\ (?:\w+\ )?try\b                 # "could you please try"
      | \b(?:have|did)\ you\ tr(?:y|ied)\b                          # "have you tried"
      | (?:^|[.,]\ ) (?:\w+\ )?try\b                                # "maybe try a mirror"
    """,
    "instead": r"""
        \binstead\b | \balternativ | \brather\ than\b               # "use a list instead", "alternatively"
    """,
    "for_others": r"""
        # "for anyone hitting this"
        \b(?:for\ )? (?:anyone|anybody|others|someone|those)
            \ (?:else|who|hitting|running|looking|having|finding|facing)
      | \bin\ case\ (?:it|this|any|some)                            # "in case it is useful"
      | \bhope\ (?:this|it|that)\ helps                             # "hope this helps"
    """,
    "shows": r"""
        # "like so", "add the following"
        \b(?:like\ (?:this|so)|as\ follows|the\ following|e\.g\.|for\ example|something\ like)
    """,
    "pins": r"""
        \bdowngrad | \bpinn?(?:ed|ing)?\b                           # "downgrade", "we pinned it"
      | \broll(?:ed|ing)?\ ?back | \bgo(?:ing)?\ back\ to           # "rolled back", "going back to 1.2"
      | \bwent\ back | \brevert(?:ed|ing)?\ (?:back\ )?to           # "reverted to 1.2"
    """,
}

_DISCUSSION_CUES = {
    "diagnostic": r"""
        # "could you please share your config"
        \b(?:can|could|would)\ you\ (?:please\ )?
            (?:share|provide|post|paste|include|show|confirm|check|give|send|say)
      | \bverbose\b | \bdebug | \blogs?\b                           # "attach the logs"
      | \bwhat\ (?:version|happens|does|is)                         # "what version is this"
      | \boutput\ of\b | \bbacktrace                                # "the output of `env`"
    """,
    "reproduces": r"""
        \brepro | \btest\ ?case\b | \bminimal\b                     # "steps to reproduce"
      | \bsame\ (?:issue|problem|error|here|thing)\b                # "same here"
      | \balso\ (?:seeing|hitting|getting|having)                   # "also seeing this"
    """,
    "proposes": r"""
        \bwe\ (?:should|could|can|need|might|want|may|would)\b      # "we could add a flag"
      | \bwould\ be\ (?:nice|great|good|better|useful|helpful)      # "a flag would be nice"
      | \bi'd\ (?:like|love|prefer) | \bpropos                      # "i'd prefer a flag", "my proposal"
      | \bshould\ (?:be|we|probably)\b | \bit\ would\b              # "this should be the default"
    """,
    "patch": r"""
        \bprs?\b | \bpull\ request | \bpatch\b                      # "i opened a pr"
      | \bcommit\b | \bmerged\b | \bbranch\b                        # "merged today"
    """,
    "upgrade": r"""
        \bnext\ release | \bupgrad | \blatest\b                     # "please upgrade"
    """,
    "refuses": r"""
        # "not really an option", "that is unacceptable"
        (?:\bnot|n't)\ (?:really\ )? (?:an?\ )? (?:\w+\ )?
            (?:acceptable|feasible|scalable|viable|option|solution|real\ fix|practical)\b | \bunacceptable
      | \b(?:costs?|wasted|lost)\ (?:\w+\ ){0,4}(?:hour|day|week|weekend|month)s?\b   # "it cost me a week"
        # "i refuse to", "we will wait for the fix", "no thanks"
      | \b(?:i|we)(?:'d|'ll|\ would|\ will)?\ (?:just\ )?(?:refuse|rather\ (?:not|wait)|wait\ for|pass\b)
      | \bnever\ again\b | ^no,?\ thank | \bnon-?starter | \bout\ of\ the\ question
    """,
    "complains": r"""
        \bre-?open | \bannoying | \bhaving\ to\b                    # "please reopen", "having to restart"
    """,
    "points_back": r"""
        ^(?: @[\w-]+\W+ | (?:thanks|but|sadly|unfortunately|sorry)\W+ ){0,3}
        (?: no\ luck | nope | (?:i\ |we\ )?tried\ (?:that|this|it)\b    # "@ann thanks, but no luck"
          | (?:that|this|it|(?:the|your)\ (?:above|suggestion|workaround))\ (?:did|does|made|had|has) )
    """,
    "still": r"""
        \bstill\b | \bpersists\b                                    # "still an issue"
    """,
    "attempt": r"""
        \b(?:tried|did|even|after\w*|with|that|work-?around|but|though|anyway|either)\b   # "even after it"
    """,
    "hedges": r"""
        \bmaybe\b | \bperhaps\b | \bmight\b                         # "perhaps a cache"
      | \bi\ (?:think|guess|suspect|wonder|believe)\b | \bnot\ sure\b   # "i suspect the proxy"
    """,
}

_STRANGER_CUES = {
    "leans_back": r"""
        \b(?:above|as\ (?:i|you)\ (?:said|mentioned|noted)|you\ (?:said|mentioned))\b    # "as i said"
      | \b(?:previous|last|earlier|first)\ (?:comment|answer|suggestion|reply)  # "my last comment"
    """,
    "goes_on": r"""
        ^\W*(?:also|again|and|but|or|btw|fwiw|actually|alternatively|edit|update)\b    # "also, try it"
    """,
    "assents": r"""
        ^\W*(?:yes|yeah|yep|no|nope|right|correct|indeed|agreed?|ah|oh|hmm+|ok|okay)\b  # "yeah, it does"
    """,
    "their_case": r"""
        \byour\ (?:\w+\ )?                                          # "in your example"
            (?:CODE|case|example|script|snippet|repro\w*|logs?|screenshot|output|setup|code|command)\b
    """,
    "for_contributors": r"""
        \b(?:implement\w*|refactor\w*|code\ ?base|internally|the\ code|crate|tests?)\b    # "the code is here"
    """,
    "because": r"""
        \bbecause\b | \bthe\ reason | \bdue\ to\b | \bthat's\ why | \bcaused\ by    # "because it is slow"
    """,
    "for_a_while": r"""
        \b(?:currently|yet|today|right\ now|at\ (?:present|the\ moment))\b     # "not supported yet"
    """,
    "errors": r"""
        \bfail(?:s|ed|ing)?\b | \berrors?\b | \bcrash | \bpanic | \bbreaks?\b   # "it fails", "a new error"
    """,
    "caveat": r"""
        \b(?:caveat|downside|drawback|the\ catch|only\ works|partial(?:ly)?)\b  # "one downside"
      | \bnot\ (?:a\ )?(?:ideal|perfect|permanent|full|complete)\b | ^however\b   # "not a permanent fix"
    """,
}
CUES = {
    name: regex(pattern, re.VERBOSE | re.MULTILINE)
    for name, pattern in (_REMEDY_CUES | _DISCUSSION_CUES | _STRANGER_CUES).items()
}

OFFERS = ("offers_workaround", "worked_around", "solved_by", "doing_helps", "ended_up")
"""Cues that present something as a remedy."""

STEPS = (*OFFERS, "works_if", "we_did", "you_can", "you_need", "imperative", "try", "pins", "outcome")
"""Cues of a sentence that names something to do."""


@lru_cache(maxsize=4096)
def cues_in(plain: str) -> frozenset[str]:
    return frozenset(name for name, pattern in CUES.items() if pattern.search(plain))
