"""Turns of phrase that say what a sentence is doing. They read `posts.plain` text."""

import re
from functools import lru_cache

_VERBS = (
    "us|add|sett?|runn?|pass|remov|delet|pinn?|downgrad|switch|chang|disabl|enabl|install|reinstall|uninstall"
    "|specify|replac|wrapp?|mov|renam|export|creat|recreat|clear|clean|revert|roll|import|re-?import|putt?"
    "|splitt?|defin|declar|dropp?|omitt?|comment|restart|rebuild|edit|copy|forc|turn|avoid|ignor|leav|giv"
    "|grant|mak|convert|cast|call|point|plac|provid|configur|increas|rais|lower|reduc|unsett?|wait|apply"
    "|keep|build|stay|writ|hold|swapp?|choos|pick|supply|attach|mark|restor|activat|deactivat|exclud|includ"
    "|overrid|target|taint"
)
ACTION = rf"(?:{_VERBS})(?:e|ed|ing)?\b"
_IMPERATIVE = rf"(?:(?:{_VERBS})e?|try|do|tell|let(?! me| us|'s)|list|spell|state|take|match)\b"
_LEAD = r"(?:^|[.:,;!] |- )(?:(?:just|simply|then|or|so|and|first|please|either|instead|now|manually) ){0,2}"
_NOT = r"(?:(?<!\bca)(?<!\bwo)n't|\bnot|\bnever|\bdoesnt|\bdidnt|\bno longer)"
_SPAN = r"(?:[^.?!\n]|\.(?=\S)){0,160}?"
_WORKAROUND = r"work[- ]?arounds?"

_CUES = {
    "names_workaround": rf"\b{_WORKAROUND}",
    "offers_workaround": (
        rf"\b(?:as an? |my |our |here's (?:a|the) |here is (?:a|the) |found an? )(?:\w+ ){{0,2}}{_WORKAROUND}"
        rf"|\b(?:{_WORKAROUND}|solution|fix|trick|mitigation)"
        rf"(?: (?:for|i|we|that|here|in)\b[^.?\n]{{0,40}}?)?"
        r"(?: ?:| (?:is|was|would be|seems to be)(?::| to\b| (?:just|simply)\b| \w+ing\b| `))"
        rf"|^[# ]{{0,7}}(?:\w+ )?{_WORKAROUND}$"
    ),
    "worked_around": (
        r"\b(?:work(?:ed|ing)?|g[eo]t(?:ting)?) (?:a?round|past) (?:it|this|that|the|by|with)"
        r"|\bwork(?:ed|ing) around|\bbypass|\bcircumvent|\bsidestep|\bunblock|\bmitigat"
    ),
    "asks_workaround": (
        rf"\b(?:any|is there an?|no|without an?|need an?|for an?|know of an?) (?:\w+ ){{0,2}}"
        rf"(?:{_WORKAROUND}|solution)|{_WORKAROUND}[^.\n]{{0,40}}\?"
        rf"|\bany (?:updates?|news|ideas?|progress|eta)\b"
    ),
    "meanwhile": (
        r"\bfor now\b|\bmean ?(?:time|while)\b|\btemporar|\btime being\b|\buntil (?:then|this|it|that|the)\b"
        r"|\bstop-?gap|\binterim\b"
    ),
    "solved_by": (
        rf"\b(?:fix(?:ed)?|(?:re)?solved?|avoid(?:ed)?|work(?:s|ed|ing)?|around|managed|able)\b{_SPAN} "
        r"(?:by|after|with|via) (?:\w+ly |just )?(?!\w*thing)\w+ing\b"
    ),
    "doing_helps": (
        rf"\b(?:{_VERBS})ing\b{_SPAN}\b(?:fix(?:es|ed)|(?:re)?solve[sd]|work(?:s|ed)|help(?:s|ed)|avoids"
        r"|d(?:id|oes) (?:the trick|it)|clear(?:s|ed)|stop(?:s|ped)|got|gets|go(?:es)? away|made|makes"
        r"|lets)\b"
    ),
    "works_if": (
        rf"\b(?:works?|worked|succeeds|compiles|goes away|fine) (?:\w+ )?(?:if|when|once|with)\b"
        rf"|\bif (?:i|you|we) {ACTION}"
    ),
    "outcome": (
        r"\band (?:then )?(?:it|they|everything|the \w+|\w+s) (?:\w+ )?"
        r"(?:works?|worked|succeed|pass|stops?\b|stopped|disappear|go(?:es)? (?:away|through)"
        r"|went (?:away|through)|(?:is|are|was|comes back) (?:gone|fine|clean|empty|happy))|\b(?:goes"
        r"|went) (?:through|away)\b|\bno more (?:diff|drift|error|crash)"
    ),
    "ended_up": (
        r"\bended up\b|\b(?:i|we)(?:'ve| have)? (?:had|managed|resorted) to\b|\b(?:was|were) able to\b"
        r"|\bwhat (?:worked|works|i did|we did)"
    ),
    "we_did": rf"\b(?:i|we)(?:'ve|'m|'re| have| am| are)? (?:just |also |then |currently |\w+ly )?{ACTION}",
    "you_can": (
        rf"\b(?:you|one|users?) (?:can|could|may|might)(?: want to)? (?:also |just |still |always |\w+ly )?"
        rf"(?:{_IMPERATIVE}|work)"
    ),
    "you_need": (
        r"\byou(?:'ll|'d| will| would| may| might)? (?:just |also |probably )?"
        r"(?:need|have to|must|should|want)\b|\bmake sure\b|\b(?:recommend|suggest)\b"
    ),
    "imperative": _LEAD + _IMPERATIVE,
    "try": (
        r"\b(?:can|could|would) you (?:\w+ )?try\b|\b(?:have|did) you tr(?:y|ied)\b|(?:^|[.,] )(?:\w+ )?try\b"
    ),
    "instead": r"\binstead\b|\balternativ|\brather than\b",
    "for_others": (
        r"\b(?:for )?(?:anyone|anybody|others|someone|those) "
        r"(?:else|who|hitting|running|looking|having|finding|facing)|\bin case (?:it|this|any|some)"
        r"|\bhope (?:this|it|that) helps"
    ),
    "shows": r"\b(?:like (?:this|so)|as follows|the following|e\.g\.|for example|something like)",
    "pins": (
        r"\bdowngrad|\bpinn?(?:ed|ing)?\b|\broll(?:ed|ing)? ?back|\bgo(?:ing)? back to|\bwent back"
        r"|\brevert(?:ed|ing)? (?:back )?to"
    ),
    "setting": r"\b[\w-]+ ?= ?\S|(?<![\w-])--[a-z]",
    "diagnostic": (
        r"\b(?:can|could|would) you (?:please )?(?:share|provide|post|paste|include|show|confirm|check|give"
        r"|send|say)|\bverbose\b|\bdebug|\blogs?\b|\bwhat (?:version|happens|does|is)|\boutput of\b"
        r"|\bbacktrace"
    ),
    "reproduces": (
        r"\brepro|\btest ?case\b|\bminimal\b|\bsame (?:issue|problem|error|here|thing)\b"
        r"|\balso (?:seeing|hitting|getting|having)"
    ),
    "proposes": (
        r"\bwe (?:should|could|can|need|might|want|may|would)\b"
        r"|\bwould be (?:nice|great|good|better|useful|helpful)|\bi'd (?:like|love|prefer)|\bpropos"
        r"|\bshould (?:be|we|probably)\b|\bit would\b"
    ),
    "patch": r"\bprs?\b|\bpull request|\bpatch\b|\bcommit\b|\bmerged\b|\bbranch\b",
    "released": (
        r"\b(?:fixed|resolved|released|shipped|landed|added|available) (?:in|by|on) "
        r"(?:v?\d|#|URL|the (?:next|latest)|master|main)|\bnext release|\bupgrad|\blatest\b"
    ),
    "closing": r"\bclos(?:e|ing|ed)\b|\bduplicate\b|\btrack(?:ed|ing)\b",
    "complains": (
        r"\bnot (?:an? |really an? )?(?:\w+ )?(?:acceptable|feasible|scalable|viable|option|solution"
        r"|real fix|ideal|practical)|\bre-?open|\bannoying|\bhaving to\b"
    ),
    "hedges": r"\bmaybe\b|\bperhaps\b|\bmight\b|\bi (?:think|guess|suspect|wonder|believe)\b|\bnot sure\b",
    "thanks": r"\bthank|\bthx\b|\bcheers\b",
    "succeeded": (
        r"\b(?:that|this|it|which|workaround|suggestion|solution|fix|trick|approach|above|both|`)"
        r"(?: one)? (?:\w+ly |also |indeed |does |did |has |now |all |seems to (?:have )?){0,2}"
        r"(?:work(?:s|ed)?\b(?! (?:if|when|by|as follows|on|in|because|a?round))|fixe[sd]\b"
        r"|(?:re)?solve[sd]\b|help(?:ed|s)\b|did it)|\bwork(?:s|ed|ing) (?:\w+ )?(?:for (?:me|us)|now|again"
        r"|great|perfectly|like a charm|here|too|as well)|\b(?:did|does) the (?:trick|job)"
        r"|\bconfirm\w*\b[^.\n]{0,80}\b(?:works?|worked|fixe[sd]|(?:re)?solve[sd]|helps)"
        r"|\b(?:fixed|(?:re)?solved) (?:it|this|that|(?:the|my|our) (?:issue|problem|error))"
        r"|\bsaved (?:me|us|my)|\bunblock(?:ed|s)|\b(?:error|problem|issue|diff|drift|crash) (?:is|was|has) "
        r"(?:now )?(?:gone|solved)|\bwent away|\bthat was (?:it|all)\b|\b(?:problem|issue) solved"
        r"|\ball (?:good|green|set) now|^work(?:s|ed)\b|\b(?:runs?|pass(?:es)?|succeeds?|appl(?:y|ies)"
        r"|builds?|clean|green) (?:fine )?(?:again|now)\b|\blife ?saver|\bback (?:to normal|up and"
        r"|in business)|\bwent through\b|\bgot (?:me|us) (?:past|going)"
        r"|(?<!what )\bwork(?:s|ed)(?:[,.!]|$)|^confirmed\b.{0,30}\b(?:no|gone)\b"
    ),
    "failed": (
        rf"{_NOT} (?:\w+ly |seem to |appear to |quite |even )?"
        rf"(?:work(?:ing|ed)?\b(?! on)|help|fix(?:ed)? (?:it|th)|(?:re)?solve"
        r"|change anything|make (?:a|any) difference|do (?:anything|it|the trick)|enough)"
        r"|\bno (?:luck|effect|difference|change|dice|joy|avail|success|help|better)\b"
        r"|\bwithout (?:any )?(?:success|luck)|\bstill (?:\w+ly )?"
        r"(?:fail|get|got|see|happen|occur|error|crash|broken|the same|an? (?:issue|problem)|there"
        r"|ha(?:ve|s|ving) th|show|hang|persist|doesn|does not|not\b|no\b|can't|cannot|want|throw|giv"
        r"|tim(?:es|ing) out|panic)|\bpersists\b|\b(?:already|also) tried\b|\btried (?:this|that|it|both"
        r"|those)\b|\btried\b[^.\n]{0,120}\b(?:but|however|same)\b|\b(?:change[sd]|did|does"
        r"|fixe[sd]) nothing|\bnothing change|\bsame (?:result|outcome|failure)|\b(?:get|got|gives?|with"
        r"|exactly) the same (?:error|thing|behavio|crash|diff)|\b(?:is|are|was|gets?) (?:\w+ly "
        r"|just )?ignored|\bfails? (?:too|as well|the same)|\balso fails|\b(?:came|comes|is) (?:right "
        r"|straight )?back\b(?! to| up)|\bmade (?:it|things) worse|\bspoke too soon|\b(?:fail|crash"
        r"|br[eo]a?k|error)\w* (?:anyway|regardless|again|all the same|in the same way)|(?:\bis not|\bisn't"
        r"|\bis no) (?:an? )?(?:work-?around|fix)\b|^(?:nope|sadly|unfortunately,? no)\b"
        r"|\bneither\b[^.\n]{0,40}\b(?:work|help|solve|fix)|\bnone of\b[^.\n]{0,30}\b(?:work|help)"
    ),
    "errors": r"\bfail(?:s|ed|ing)?\b|\berrors?\b|\bcrash|\bpanic|\bbreaks?\b",
    "caveat": (
        r"\bhowever\b|^but\b|\bcaveat|\bdownside|\bdrawback|\bthe catch\b|\bbeware\b|\bcareful|\bwarning\b"
        r"|\bnote(?::| that)|\b(?:keep|bear) in mind|\bbe aware|\bonly (?:works|helps|if|fixes)"
        r"|\botherwise\b|\bside[- ]effect|\bat the cost|\bdowntime|\bback ?(?:it |them )?up\b|\bown risk"
        r"|\byou(?:'ll| will)? lose|\bnot (?:a )?(?:ideal|perfect|permanent|full|complete)|\bpartial"
        r"|\bremember to|\b(?:don't|do not|never) (?:forget|do|use|run)|, (?:al)?though\b| though\."
        r"|\bbut (?:it|this|that|you|then|only)\b|\b(?:limited to|capped at)\b"
    ),
}
CUES = {name: re.compile(pattern, re.M) for name, pattern in _CUES.items()}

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
