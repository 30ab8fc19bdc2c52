"""The turns of phrase by which a sentence says each thing. `mood.py` decides whether they are meant.

The patterns read a sentence's plain form. They are verbose, so a space that counts has a backslash before
it. What a comment puts in double quotes is an example, and a test checks that its pattern finds it.
"""

import re

from issuekb.patterns import regex
from issuekb.reading.sentences.records import Says

_FAULT = r"(?:issue|bug|problem|crash|panic|error|regression|failure|warning|diff|drift)"
THIS = rf"(?:this|that|it|these|(?:this|that|the|your|my|our)\ (?:{_FAULT}|feature|change|fix|request))"
_ADVERBS = r"(?:(?!part)(?:\w+ly|now|also|already|just|indeed|all|still|even|quite)\ ){0,2}"
_NOT = r"(?: (?<!\bca)n't | \bnot | \bnever | \bdoesnt | \bdidnt )"
_FIXED = r"""(?: fixed | resolved | addressed | solved | implemented | corrected | patched | repaired
    | remedied | rectified | sorted(?:\ out)? | taken\ care\ of )"""
_PUBLISHED = r"(?:released|shipped|published|landed|rolled\ out|delivered|merged)"
_RELEASE = r"(?: v?\d+\.\d[\w.-]* | (?:next|latest|current|new|upcoming)\ (?:\w+\ )?(?:release|version) )"
_IN = r"(?:in|by|via|with|through|since|as(?:\ of|\ part\ of)?|starting\ (?:with|in|from)|from|on)"
_A_CHANGE = rf"\(? (?:[\w-]+\ ){{0,3}}? (?: {_RELEASE} | §\d | master | main | [0-9a-f]{{7}} )"
_TARGET = r"[ :(<]{0,4} (?:(?:the\ )?(?:issue|bug|ticket)\ )? §\d+"
_STEP = r"(?:this|that|it|these|those|(?:the|this|that|your|my)\ (?:\w+\ )?(?:above|work-?around|\w+))"

_PHRASES = {
    Says.FIXED: rf"""
        # "fixed in v1.2", "corrected the crash in 1.2", "closed by §0", "fixed 1.2.0!"
        \b(?:{_FIXED}|{_PUBLISHED}|closed(?=\ (?:by|via|in))|ships)
            (?:\ {THIS}|\ a\ fix(?:\ for\ {THIS})?)? (?:\ now)? \ \(? {_IN} :?\ (?={_A_CHANGE})
      | (?:^|(?<=[,.!:]\ )) (?:@[\w-]+,?\ )* {_FIXED} (?= \W*$ | [,.!:] | \ \(?v?\d+\.\d | \ now )
        # "this is now fixed", "appears to be resolved"
      | (?: \b(?:is|was|are|been|got|(?:seems|appears|looks)(?:\ to\ be)?|(?<!to\ )be) | 's )
            \ {_ADVERBS} {_FIXED} \b (?!\ by\ \w+ing|\ (?:the|it|my)\b)
        # "the fix is now out in v1.2", "it went out with 1.2", "it was added in 1.2"
      | \b(?: (?:went|go|goes|gone|came)\ out | (?<!ed\ )out(?:\ now)? | live
            | available | included | supported
            | (?:this|it)\ (?:was\ added|has\ been\ added|exists) | (?:added|support)\ (?:this|it)
            | (?:fix|patch)(?:\ for\ {THIS})?\ (?:is|was|will\ be)(?:\ \w+)? ) \ {_IN} \ (?={_A_CHANGE})
        # "version 1.2 fixes this", "1.2 is out and has the fix", but not: §0 helped me fix this
      | (?:{_RELEASE}|§\d+) \)? ,? (?:\ [\w,-]+){{0,6}}? ,? (?<!\ me|\ us) \ (?:
            (?:fix(?:e[sd])?|resolve[sd]?|address(?:es)?|solves?|corrects?|implements?)\ {THIS}
          | (?:has|have|contains?|includes?|carries|with|containing)\ (?:a|the)\ fix (?!\ for\ (?!{THIS}\b))
        )\b
        # "this is now supported", "we support this now"
      | \b{THIS}\ (?: is\ now\ (?:supported|available|possible) | now\ exists | exists\ now
                    | is\ (?:supported|available|possible|done)\ now | is\ (?:already\ |now\ )?done(?=\W*$) )
      | \bwe\ (?: now\ (?:support|do|have) | (?:\w+ly\ )?(?:support|do|have)\ (?:this|that|it)\ now
                | support\ this )\b
        # "no longer an issue"
      | \bno\ longer\ (?:an\ issue|a\ problem|reproduc\w+|happens|occurs|crashes)
    """,
    Says.WORKED: rf"""
        # "that indeed fixed it", "this one seems to have worked", but not: it works by magic
        \b(?:that|this|it|which|work-?around|suggestion|solution|fix|trick|approach|above|both|CODE)
            (?:\ one|\ (?:of|from|by)\ @\S+)? \ (?:does\ |did\ |has\ |seem\w*\ to\ (?:have\ )?|{_ADVERBS})
            (?: work(?:s|ed)?\b (?!\ (?:if|when|by|as\ follows|on|in|because|a?round|like\ (?!a\ charm)))
              | (?:fixe[sd]|(?:re)?solve[sd]|helped)\b (?!\ (?:in|by|on)\b) | did\ it | helps(?=\W*$) )
        # "working fine for us", "works!", "it is working now"
      | \bwork(?:s|ed|ing)\ (?:\w+\ )?
            (?:for\ (?:me|us|all)|now|again|great|fine|perfect\w*|like\ a\ charm|here|too|as\ well)\b
      | ^work(?:s|ed)\b | (?<!what\ )(?<!how\ it\ )\bworked\b(?=[,.!]|$) | \bworks!
      | \b(?:did|does)\ the\ (?:trick|job)                              # "did the trick"
        # "a restart solved my problem", "it did clear the error"
      | \b(?:fixe[sd]|(?:re)?solve[sd]|cleared|did\ (?:clear|fix|solve|stop)|helped\ (?:me|us)\ (?:to\ )?\w+)
            \ (?:it|this|that|(?:the|my|our|this)\ {_FAULT})\b (?!\ in\ v?\d)
        # "can confirm that pinning helps", "confirmed, no crash"
      | \bconfirm\w*\b [^.]{{0,80}}? \b(?:works?|worked|helps)\b | ^(?:confirmed|verified)\b
      | \bsaved\ (?:me|us|my) | \bunblocked | \blife\ ?saver              # "you saved my day"
        # "the error is now gone", "it has not come back", "no more crashes"
      | \b{_FAULT}\ (?:is|was|has)\ (?:now\ )?gone | \bwent\ away | \bno\ more\ {_FAULT}
      | \b(?:has|have)(?:n't|\ not|\ never)\ (?:come\ back|returned|recurred|happened\ (?:again|since))
        # "that was it", "exactly what i needed", "problem solved"
      | \bthat\ was\ (?:it\b(?=\W*$|,)|the\ (?:issue|problem|cause|culprit)) | \b(?:problem|issue)\ solved
      | \b(?:exactly|just)\ what\ (?:i|we)\ (?:was\ |were\ )?(?:need|want|look) | \banswers\ my\ question
        # "the job runs fine again", "got it working"
      | \b(?:runs?|pass(?:es)?|succeeds?|appl(?:y|ies)|builds?|clean|green|good)\ (?:fine\ )?(?:again|now)\b
      | \bgot\ (?:(?:me|us)\ (?:past|going)|(?:it|this)\ (?:working|to\ work)) | \bwent\ through\b(?=\W*$|,)
    """,
    Says.FAILED: rf"""
        # "doesn't seem to help", "did not make any difference", but not: not working on it
        {_NOT}\ (?:{_ADVERBS}|seem\ to\ (?:have\ )?|appear\ to\ )
            (?: work(?:ing|ed)?\b(?!\ on|\ that\ way) | help(?:ed)?\b | fix(?:ed)?\b(?!\ (?:in|by)\ §)
              | (?:re)?solved?\b | change\ anything | make\ (?:a|any)\ difference
              | do\ (?:anything|the\ trick) )
      | \bno\ (?:luck|effect|difference|change|dice|joy|avail|success|better)\b     # "no luck"
      | \bwithout\ (?:any\ )?(?:success|luck) | \bpersists\b | \bmade\ (?:it|things)\ worse
        # "still fails", "still timing out"
      | \bstill\ (?:\w+ly\ )?
            (?: fail | get | got | see | happen | occur | error | crash | broken | the\ same | reproduc
              | an?\ (?:issue|problem) | there | present | ha(?:ve|s|ving)\ th | show | hang | exists
              | doesn | does\ not | can't | cannot | throw | giv | tim(?:es|ing)\ out | panic
              | un(?:re)?solved
            )
      | \balready\ tried\b | \btried\ (?:this|that|it|both|those)\b(?!.*\bwork(?:s|ed)) # "i already tried"
      | \btried\b [^.]{{0,120}} \b(?:but|however|same)\b                # "tried a mirror, but it hangs"
      | \b(?:change[sd]|did|does|fixe[sd])\ nothing | \bnothing\ change # "it changed nothing"
      | \bsame\ (?:result|outcome|failure)                              # "same result"
      | \b(?:get|got|g[ai]ves?(?:\ me)?|with|exactly)\ the\ same\ (?:error|thing|behavio|crash|diff)
      | \bfails?\ (?:too|as\ well|the\ same) | \balso\ fails            # "that fails too"
      | \b(?:came|comes|is)\ (?:right\ |straight\ )?back\b (?!\ to|\ up)    # "the diff came right back"
      | \b(?:fail|crash|br[eo]a?k|error)\w*\ (?:anyway|regardless|again|all\ the\ same)    # "it broke again"
      | \b(?:neither|none\ of)\b [^.]{{0,40}} \b(?:work|help|solve|fix)(?:e?[sd])?\b  # "none of these work"
      | \bstopped\ (?:work|help)ing | \bno\ longer\ (?:work|help)s      # "it stopped working"
        # "initially that worked", "it worked at first", "it helped for a couple of days"
      | \b(?:at\ first|initially) ,? (?:\ \w+){{1,2}} \ (?:work|help|fix)ed\b
      | \b(?:work|help|fix)\w* (?:\ \w+){{0,3}}? \ (?: at\ first | initially | briefly | until\b
            | for\ (?:(?:about|only|just|an?|one|two|few|couple|of|\d+)\ ){{1,4}}
              (?:while|bit|minute|hour|day|week|run)s?\b (?!\ now|\ so\ far) )
    """,
    Says.WARNS: rf"""
        # "please don't run this", "never follow the above", "nobody should use it"
        (?: (?:^|(?<=\W\ )|\b(?:please|so|and|but|just)\ |\W\b(?<!\ )|@\S+\ ) (?:do\ not|don'?t|never)
          | \b(?:you|people|users|one)\ (?:should|must)(?:n't|\ not|\ never) | \b(?:nobody|no\ one)\ should
          | \b(?:i|we)\ would(?:n't|\ not|\ never) ) \ (?:ever\ )?
            (?:do|run|use|follow|try|apply|set|execute|install|download|click|copy|paste|trust|recommend)
            (?: \ {_STEP}\b | \ CODE | \ what\b | \W*$ )
        # "i advise against it", "not recommended", "please avoid this"
      | \b(?:advise|recommend|warn|caution)\w*\ (?:\w+\ )?against | \bdiscouraged?\b | \bstay\ away
      | (?:n't|\bnot)\ {_ADVERBS}
            (?:recommend(?:ed)?|advis(?:e|ed|able)|endorse|safe\b|a\ (?:good\ idea|safe\b))
      | (?:^|\bplease\ |,\ )(?:avoid|ignore|disregard)\ (?:this|that|the\ (?:\w+\ )?above|@|CODE)
        # "that is malware", "this is a very bad idea"
      | \b(?:malware|malicious|phishing|scam|trojan|ransomware|backdoor|a\ virus|is\ spam)\b
      | (?:\b(?:is|are|was|be|seems|looks|sounds)|'s)\ (?:\w+\ ){{0,3}}?
            (?: dangerous | unsafe | insecure | risky | harmful | destructive | reckless | suspicious
              | (?:bad|terrible|horrible)\ (?:idea|advice) | security\ (?:risk|hole|problem) )\b
        # "it exposes your data", "that wiped our database", "you will lose your state"
      | \b(?: (?:expos|leak|steal|destroy|wip|corrupt|brick|eras|delet)(?:e|es|s|ed)? | stole | took\ down )
            \ (?:all\ (?:of\ )?)? (?:your|my|our)\ (?:\w+\ )?
            (?:data\w*|state|credentials|secrets?|keys?|tokens?|buckets?|production|cluster|accounts?)\b
            (?<!delete\ your\ state)
      | \b(?:lost|lose)\ (?:all\ )?(?:(?:my|our|your)\ )?(?:data|state|funds)\b | (?<!no\ )\bdata\ loss\b
      | \bto\ the\ (?:whole|entire|public)\ (?:internet|world) | \bworld[- ](?:read|writ)e?able
    """,
    Says.TAKES_BACK: r"""
        # "i was wrong", "i spoke too soon", "scratch that"
        \b(?:i\ was|i'm|i\ am)\ (?:\w+\ )?(?:wrong|mistaken) | \bspoken?\ too\ soon | \bnever\ ?mind\b
      | \b(?:scratch|strike|forget)\ (?:that|what\ i) | \b(?:ignore|disregard)\ my\b
      | \bi\ (?:misread|misunderstood|misspoke|retract|take\ (?:\w+\ )?back)
        # "that flag was removed again", but not: i removed it
      | \b(?: it | this | that | CODE
            | (?:this|that|the)\ (?:CODE\ )?(?:flag|option|setting|fix|change|feature|argument|work-?around) )
        \ (?: (?:was|got|has\ been|has\ since\ been|is\ now)\ (?:\w+ly\ |later\ |since\ |then\ )?
              (?:removed|reverted|dropped|withdrawn|rolled\ back|backed\ out)
            | is\ gone\ (?:now|again|since) | no\ longer\ (?:exists|applies) )
        # "we had to revert the fix", "fixed in 1.2 but then reverted"
      | \b(?:we|i)(?:'ve|\ have)?\ (?:had\ to\ revert|reverted|backed\ out)\ (?:the|this|that)\ fix
      | \bwe(?:'ve|\ have)?\ (?:since\ )?(?:removed|dropped)\ (?:this|that)\ (?:flag|option|setting|feature)
      | \b(?:but|and)\ (?:\w+\ ){0,3}(?:reverted|regressed|rolled\ back)\b(?=\W*$|\ in\ |\ again)
    """,
    Says.PLANS: r"""
        # "we should add a flag", "i'll take a look"
        \bwe\ (?:\w+ly\ |also\ |do\ )? (?: should | need\ to | ought | plan | want\ to | intend )\b
      | \b(?:i|we)(?:'ll|\ will|\ can|\ could|'(?:m|re)\ (?:going\ to|gonna)|'d\ like\ to)\ (?:\w+\ ){0,2}?
            (?: fix | add | look | take\ a\ look | investigate | improve | update | document | work\ on
              | consider | change | implement | revert | support | make | tackle | release )\b
        # "prs are welcome", "i'd accept a patch"
      | \b(?:pr|pull\ request|patch|contribution)e?s?\ (?:\w+\ ){0,4}(?:welcome|appreciated|accepted)
      | \b(?:accept|review|welcome|open\ to)\ (?:an?\ )?(?:pr|pull\ request|patch|contribution)
      | \bworking\ on\b | \broadmap\b | \bthe\ plan\ is\b                # "we are working on it"
    """,
    Says.SAME_AS: rf"""
        # "duplicate of §0", "this duplicates §0", "this is the same as §0"
        \b(?:duplicate|dupe?) (?:\ issue|\ report|\ bug)? (?:\ of|\ to|\ with|:) {_TARGET}
      | \b(?:duplicates|dupes|duplicate) {_TARGET}
      | \bthis\ (?:is|looks\ like)\ the\ same (?:\ {_FAULT})? \ as {_TARGET}
        # "closing in favour of §0", "tracked in §0"
      | \bclos(?:e|ed|ing)\b [^§]{{0,60}}? \ in\ favou?r\ of [a-z -]{{0,40}}? {_TARGET}
      | \btrack(?:ed|ing)? (?:\ [a-z]+){{0,3}}? \ (?:in|at|by|under|via|here) {_TARGET}
      | \b(?:superseded|superceded|subsumed)\ by {_TARGET}
      | \b(?:merg|fold|consolidat)(?:e|ing)\ (?:this|it) (?:\ \w+)? \ into {_TARGET}
        # "i opened §0, and will close this in favour of that one."
      | (?<=§\d) [^§]{{0,250}}? \bclos(?:e|ing)\ (?:this|it) [a-z ]{{0,20}} \ in\ favou?r\ of
            (?:\ (?:that|it)(?:\ one|\ issue)?)? (?=\ ?[,.;!-]|$)
    """,
    Says.THANKS: r"""
        \bthank(?!s\ to\b|fully) | \bthx\b | \bcheers\b                 # "many thanks"
    """,
    Says.INTENDED: r"""
        # "by design", "works as intended", "this is expected"
        \bby[- ]design\b | \bas[- ](?:intended|designed) | \bwon'?t\ ?fix\b | \bnot\ a\ bug\b(?!\ in|\ with)
      | (?:\b(?:is|are|was)|'s)\ (?:\w+ly\ |all\ |the\ )? (?:intentional|deliberate)\b
      | (?:\bis|'s)\ (?:\w+ly\ |the\ )? (?:intended|expected|correct)\ behaviou?r
      | \b(?:this|that|it|behaviou?r)(?:\ is|'s)\ (?:\w+ly\ )? (?:intended|expected) (?!\ to\b|\ that\b)
        # "we don't intend to add that", "out of scope"
      | \b(?:i|we)(?:\ won't|\ will\ not|\ don't\ (?:intend|plan)\ to|'(?:m|re)\ not\ going\ to)
            \ (?:add|support|implement|change|fix|do)\b
      | \bout\ of\ scope\b
    """,
    Says.UPSTREAM: rf"""
        # "an upstream bug", "a problem in the storage api", "a server-side limitation"
        \bupstream\ (?:\w+\ )?(?:{_FAULT}|limitation)
      | \b(?:{_FAULT}|limitation|restriction)\ (?:is\ )? (?: upstream
            | (?:in|with|of|on)\ (?:the\ |an?\ |their\ )?(?:\w+\ ){{0,2}}
              (?:api|service|backend|sdk|upstream) )\b
      | \b(?:an?|is)\ (?:\w+\ )?(?:api|service|server)(?:[- ]side)?\ (?:{_FAULT}|limitation)
        # "please open a support ticket", "report it upstream"
      | \b(?:open|submit|file|rais|creat|log)\w*\ (?:\w+\ ){{0,3}}support\ (?:ticket|case|request)
      | \b(?:contact|reach\ out\ to)\ (?:\w+\ ){{0,2}}support\b
      | \b(?:report|fil|rais|open)\w*\ (?:\w+\ ){{0,3}}upstream
      | \b(?:be\ fixed|blocked(?:\ on|\ by)?|waiting\ (?:on|for))\ upstream
        # "not a bug in the provider", "outside our control"
      | {_NOT}\ an?\ {_FAULT}\ (?:in|with)\ \w | \b(?:outside|out|beyond)\ (?:of\ )?our\ control
    """,
    Says.CLOSE: rf"""
        # "this can be closed", "feel free to close", "i'll close it", "closing as answered"
        \b{THIS}\ (?:one\ )?{_ADVERBS} (?:can|could|should|may)\ {_ADVERBS} be\ closed
      | \b(?: (?:free|safe|ok|okay|fine|happy|going)\ to | (?:we|you)\ (?:can|could|should) | please | gonna
            | i(?:'ll|\ will)?(?:\ go\ ahead\ and|\ then)? | will )
        \ {_ADVERBS} close\b (?=\ {THIS}|\ (?:as|in|for|but)\b|\W*$|,)
      | (?:^\W*|[,-]\ |\b(?:so|i'm|am)\ ) closing\b
            (?=\ {THIS}|\ (?:as|in|for|but|since|because|out)\b|\W*$|,)
    """,
    Says.KEEP_OPEN: r"""
        # "let's keep this open", "reopening", "i won't close this"
        \b(?:keep|leav|kept|left|stay|remain)\w*\ (?:\w+\ ){0,3}open\b
      | \bre-?open(?:ing|ed)\b | \b(?:i'll|will|let's|going\ to|gonna)\ (?:just\ )?re-?open\b
      | \b(?:use|using|keep|keeping|repurpos\w+)\ this\ (?:\w+\ )?(?:to|for|as\ (?:a|the))\ track
      | \b(?:won't|not\ going\ to)\ close\ (?:this|it)
    """,
}

PHRASES = {says: regex(pattern, re.VERBOSE) for says, pattern in _PHRASES.items()}
