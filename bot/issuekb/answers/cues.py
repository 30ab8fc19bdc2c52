"""Turns of phrase that say what a sentence is doing. They read `posts.plain` text.

The patterns are verbose, so a space that counts has a backslash before it. What a comment puts in
double quotes is an example, and a test checks that the cue finds it. The workaround model has a weight
for each cue, so train it again after changing one.
"""

import re
from functools import lru_cache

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
# "Can't" and "won't" are left out: they say that something is impossible, not that it was tried.
_NOT = r"(?: (?<!\bca)(?<!\bwo)n't | \bnot | \bnever | \bdoesnt | \bdidnt | \bno\ longer )"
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
              | \ (?:is|was|would\ be|seems\ to\ be) (?: : | \ to\b | \ (?:just|simply)\b | \ \w+ing\b | \ `)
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
        \bfor\ now\b | \bmean\ ?(?:time|while)\b | \btemporar       # "for now", "in the meantime"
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
    "setting": r"""
        \b[\w-]+\ ?=\ ?\S                                           # "retries = 3"
      | (?<![\w-])--[a-z]                                           # "--offline"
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
    "released": r"""
        \b(?:fixed|resolved|released|shipped|landed|added|available)\ (?:in|by|on)
            \ (?:v?\d|\#|URL|the\ (?:next|latest)|master|main)      # "fixed in v1.2", "resolved by #12"
      | \bnext\ release | \bupgrad | \blatest\b                     # "please upgrade"
    """,
    "closing": r"""
        \bclos(?:e|ing|ed)\b | \bduplicate\b | \btrack(?:ed|ing)\b  # "closing this", "tracked in #12"
    """,
    "complains": r"""
        # "not really an option"
        \bnot\ (?:an?\ |really\ an?\ )? (?:\w+\ )?
            (?:acceptable|feasible|scalable|viable|option|solution|real\ fix|ideal|practical)
      | \bre-?open | \bannoying | \bhaving\ to\b                    # "please reopen", "having to restart"
    """,
    "hedges": r"""
        \bmaybe\b | \bperhaps\b | \bmight\b                         # "perhaps a cache"
      | \bi\ (?:think|guess|suspect|wonder|believe)\b | \bnot\ sure\b   # "i suspect the proxy"
    """,
    "thanks": r"""
        \bthank | \bthx\b | \bcheers\b                              # "many thanks"
    """,
}

_RESULT_CUES = {
    "succeeded": r"""
        # "that indeed fixed it", "this one seems to have worked", but not: it works if you are root
        \b(?:that|this|it|which|workaround|suggestion|solution|fix|trick|approach|above|both|`) (?:\ one)?
            \ (?:\w+ly\ |also\ |indeed\ |does\ |did\ |has\ |now\ |all\ |seems\ to\ (?:have\ )?){0,2}
            (?: work(?:s|ed)?\b (?!\ (?:if|when|by|as\ follows|on|in|because|a?round))
              | fixe[sd]\b | (?:re)?solve[sd]\b | help(?:ed|s)\b | did\ it
            )
        # "working fine for us"
      | \bwork(?:s|ed|ing)\ (?:\w+\ )?
            (?:for\ (?:me|us)|now|again|great|perfectly|like\ a\ charm|here|too|as\ well)
      | \b(?:did|does)\ the\ (?:trick|job)                          # "did the trick"
        # "can confirm that pinning helps"
      | \bconfirm\w*\b [^.\n]{0,80} \b(?:works?|worked|fixe[sd]|(?:re)?solve[sd]|helps)
        # "a restart solved my problem"
      | \b(?:fixed|(?:re)?solved)\ (?:it|this|that|(?:the|my|our)\ (?:issue|problem|error))
      | \bsaved\ (?:me|us|my) | \bunblock(?:ed|s)                   # "you saved my day", "we are unblocked"
        # "the error is now gone"
      | \b(?:error|problem|issue|diff|drift|crash)\ (?:is|was|has)\ (?:now\ )?(?:gone|solved)
      | \bwent\ away | \bthat\ was\ (?:it|all)\b                    # "the crash went away", "that was it"
      | \b(?:problem|issue)\ solved | \ball\ (?:good|green|set)\ now    # "problem solved", "all good now"
      | ^work(?:s|ed)\b                                             # "worked first time"
        # "the job runs fine again"
      | \b(?:runs?|pass(?:es)?|succeeds?|appl(?:y|ies)|builds?|clean|green)\ (?:fine\ )?(?:again|now)\b
      | \blife\ ?saver | \bback\ (?:to\ normal|up\ and|in\ business)    # "lifesaver", "back to normal"
      | \bwent\ through\b | \bgot\ (?:me|us)\ (?:past|going)        # "the plan went through", "got us going"
      | (?<!what\ )\bwork(?:s|ed) (?:[,.!]|$)                       # "pinning works!"
      | ^confirmed\b .{0,30} \b(?:no|gone)\b                        # "confirmed, no crash"
    """,
    "failed": rf"""
        # "doesn't seem to help", "did not make any difference", but not: not working on it
        {_NOT}\ (?:\w+ly\ |seem\ to\ |appear\ to\ |quite\ |even\ )?
            (?: work(?:ing|ed)?\b(?!\ on) | help | fix(?:ed)?\ (?:it|th) | (?:re)?solve | change\ anything
              | make\ (?:a|any)\ difference | do\ (?:anything|it|the\ trick) | enough
            )
      | \bno\ (?:luck|effect|difference|change|dice|joy|avail|success|help|better)\b    # "no luck"
      | \bwithout\ (?:any\ )?(?:success|luck)                       # "without success"
        # "still fails", "still timing out"
      | \bstill\ (?:\w+ly\ )?
            (?: fail | get | got | see | happen | occur | error | crash | broken | the\ same
              | an?\ (?:issue|problem) | there | ha(?:ve|s|ving)\ th | show | hang | persist
              | doesn | does\ not | not\b | no\b | can't | cannot | want | throw | giv
              | tim(?:es|ing)\ out | panic
            )
      | \bpersists\b                                                # "the error persists"
      | \b(?:already|also)\ tried\b                                 # "i already tried a restart"
      | \btried\ (?:this|that|it|both|those)\b                      # "tried that"
      | \btried\b [^.\n]{{0,120}} \b(?:but|however|same)\b          # "tried a mirror, but it hangs"
      | \b(?:change[sd]|did|does|fixe[sd])\ nothing                 # "it changed nothing"
      | \bnothing\ change | \bsame\ (?:result|outcome|failure)      # "nothing changed", "same result"
        # "i get the same error"
      | \b(?:get|got|gives?|with|exactly)\ the\ same\ (?:error|thing|behavio|crash|diff)
      | \b(?:is|are|was|gets?)\ (?:\w+ly\ |just\ )?ignored          # "the flag is silently ignored"
      | \bfails?\ (?:too|as\ well|the\ same) | \balso\ fails        # "that fails too", "this also fails"
      | \b(?:came|comes|is)\ (?:right\ |straight\ )?back\b (?!\ to|\ up)    # "the diff came right back"
      | \bmade\ (?:it|things)\ worse | \bspoke\ too\ soon           # "made it worse", "i spoke too soon"
        # "it crashes anyway", "it broke again"
      | \b(?:fail|crash|br[eo]a?k|error)\w*\ (?:anyway|regardless|again|all\ the\ same|in\ the\ same\ way)
      | (?:\bis\ not|\bisn't|\bis\ no)\ (?:an?\ )?(?:work-?around|fix)\b    # "that is not a fix"
      | ^(?:nope|sadly|unfortunately,?\ no)\b                       # "unfortunately, no"
      | \bneither\b [^.\n]{{0,40}} \b(?:work|help|solve|fix)        # "neither flag helps"
      | \bnone\ of\b [^.\n]{{0,30}} \b(?:work|help)                 # "none of these work"
    """,
    "errors": r"""
        \bfail(?:s|ed|ing)?\b | \berrors?\b | \bcrash | \bpanic | \bbreaks?\b   # "it fails", "a new error"
    """,
    "caveat": r"""
        \bhowever\b | ^but\b                                        # "however, it is slow"
      | \bcaveat | \bdownside | \bdrawback | \bthe\ catch\b         # "one downside"
      | \bbeware\b | \bcareful | \bwarning\b                        # "be careful"
      | \bnote(?::|\ that) | \b(?:keep|bear)\ in\ mind | \bbe\ aware    # "note that", "keep in mind"
      | \bonly\ (?:works|helps|if|fixes) | \botherwise\b            # "it only works on linux"
      | \bside[- ]effect | \bat\ the\ cost | \bdowntime             # "at the cost of speed"
      | \bback\ ?(?:it\ |them\ )?up\b | \bown\ risk                 # "back it up", "at your own risk"
      | \byou(?:'ll|\ will)?\ lose                                  # "you will lose the history"
      | \bnot\ (?:a\ )?(?:ideal|perfect|permanent|full|complete) | \bpartial    # "not a permanent fix"
      | \bremember\ to | \b(?:don't|do\ not|never)\ (?:forget|do|use|run)   # "don't forget to undo it"
      | ,\ (?:al)?though\b | \ though\.                             # "it is slow though."
      | \bbut\ (?:it|this|that|you|then|only)\b                     # "fine, but it is slow"
      | \b(?:limited\ to|capped\ at)\b                              # "limited to ten rules"
    """,
}

CUES = {
    name: re.compile(pattern, re.VERBOSE | re.MULTILINE)
    for name, pattern in (_REMEDY_CUES | _DISCUSSION_CUES | _RESULT_CUES).items()
}

OFFERS = ("offers_workaround", "worked_around", "solved_by", "doing_helps", "ended_up")
"""Cues that present something as a remedy."""

STEPS = (*OFFERS, "works_if", "we_did", "you_can", "you_need", "imperative", "try", "pins", "outcome")
"""Cues of a sentence that names something to do."""


def says(text: str, *names: str) -> bool:
    return any(CUES[name].search(text) for name in names)


@lru_cache(maxsize=512)
def cues_in(text: str) -> frozenset[str]:
    """Cached, because the model, the replies and the excerpt all read the same sentences."""
    return frozenset(name for name, pattern in CUES.items() if pattern.search(text))
