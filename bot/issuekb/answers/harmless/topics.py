"""What a harmless comment does not speak of, in prose or in code, however its sentence is built."""

import re

from issuekb.answers.harmless.moods import Mood
from issuekb.answers.harmless.project import Project
from issuekb.answers.harmless.refusal import require
from issuekb.answers.harmless.words import OUTSIDE_TOOLS

_URL = re.compile(r"https?://[^\s<>\"`]*[^\s<>\"`.,:;!?')\]]", re.IGNORECASE)
_MANUAL = re.compile(
    r"""
    https:// (?: (?:docs|peps|packaging)\.python\.org | doc\.rust-lang\.org | go\.dev/(?:doc|ref)
               | docs\.(?:github|docker|aws\.amazon)\.com | cloud\.google\.com/[\w-]+/docs
               | developer\.(?:hashicorp\.com|mozilla\.org) | kubernetes\.io/docs | git-scm\.com/docs
               | learn\.microsoft\.com/[a-z-]+/(?:azure|dotnet|powershell|windows) | man7\.org )
    (?: /[\w./-]* )? (?: \#[\w:.-]* )?
    """,
    re.VERBOSE | re.ASCII,
)
"""Manuals of languages and platforms, where a stranger cannot publish."""
_ELSEWHERE = re.compile(
    r"""
    :// | \bwww\. | \bmailto: | \w@[a-z] | \\\\[\w.-]+\\    # an address of any kind
    | \b\d{1,3}(?:\.\d{1,3}){3}\b (?<!127\.0\.0\.1)         # 203.0.113.7
    | \b[0-9a-f]{1,4}(?::[0-9a-f]{0,4}){3}                  # 2001:db8::7
    | \w/[\w.-]+\#\d                                        # an issue of another repository
    | \+\d[\d ()-]{7} | \b\d{3}[ .-]\d{3,4}[ .-]\d{4}\b     # a telephone
    | \d{10}                                                # an account
    | \w\ ?[\[({](?:\.|dot|at)[\])}]\ ?\w                   # fix[.]example
    | (?<!ing)(?<!\ba)\ dot\ (?!file|dir|folder)\w          # fix dot example, but no trailing dot
    | \w\ \.\ (?:com|org|net|io|dev|sh)\b                   # fix . com
    | (?<!ing)(?<!\ba)(?<!the)\ slash\ \w                   # fixers slash widgets, but no trailing slash
    | (?<![\w'.-])[a-z](?:[ .-][a-z]){3}(?![\w'])           # c u r l
    | (?=[a-z]{0,20}\d[a-z0-9]{0,20}\d)[a-z0-9+]{24}        # a key, a wallet, a commit, a blob
    """,
    re.VERBOSE | re.IGNORECASE,
)
PRIVATE_FILES = re.compile(
    r"""
    \.(?:ssh|aws|azure|kube|gnupg|docker|netrc|npmrc|pypirc|terraformrc|terraform\.d|git-credentials|pem)\b
    | /etc/ | /dev/(?!null) | /proc/ | /var/ | system32 | \bhk(?:lm|cu|ey)
    | \bid_(?:rsa|ed25519|ecdsa) | authorized_keys | wallet\.dat | \.git/hooks | sitecustomize
    """,
    re.VERBOSE | re.IGNORECASE,
)
_ANOTHER_SOURCE = "names another source"
_IN_PROSE = {
    "fetches or installs something": r"""
        uninstall\w* | installers? | download\w* | fetch\w* | grab\w* | clon(?:e|ed|ing) | sideload\w*
        | pull(?:ed|ing)?(?!\ request) | (?<!health\ )check(?:ed|ing)?\ ?out | cherry-?pick\w* | unzip\w*
        | unpack\w* | vendor(?:ed|ing)? | execut(?:e|ed|ing) | paste[ds]? | pasting | double-?click\w*
        | click\w*
        """,
    _ANOTHER_SOURCE: r"""
        fork\w* | mirrors? | registry | registries | marketplace | gists? | pastebin | torrent | ppa | aur
        | patched | hotfix\w* | unofficial | community | third[ -]party | drop-in | prebuilt
        | nightly\ build | plug-?ins? | extensions? | add-?ons? | images? | binar(?:y|ies) | executables?
        | archives? | attached | (?:the|my)\ attachments? | web\ ?site | site | blog | bio | homepage
        | youtube | video | qr | link\ (?:in|on|below)
        | (?:my|our|his|her|their|another|other|alternat\w+|different|this|that|custom|fixed)\ (?:own\ )?
          (?:repo\w*|branch|build|profile|page|package|module|provider|tool|script|action|server|index|feed|app
            |namespace|channel|copy|version\ of|library|wheel|crate|pr|patch)
        | (?:on|from)\ (?:npm|pypi|github|gitlab|crates|docker\ ?hub|homebrew|conda\S*|the\ (?:web|store))
        | namespaces? | the\ source\ to | successor | prox(?:y|ies) | dns | nameservers? | endpoints? | vpn
        | tunnel\w* | published | search\ (?:for|the|online)
        """,
    "sends something out": r"""
        send\w* | sent | upload\w* | shar(?:e|ed) | e-?mail\w* | mail\w* | post(?:ing)? | submit\w*
        | forward\w* | publish(?:ing)? | push(?:ed|ing)? | dm\w{0,3} | contact\w* | reach\ (?:out|me|us)
        | message\ (?:me|us) | (?:tell|give|show|ping|text|call|invite|add|let)\ (?:me|us) | reply\w*
        | telegram | discord | whatsapp | slack
        | (?:prints?|output|logs?|contents?|results?)\ (?:below|here|in\ (?:a|this)\ (?:comment|issue|thread))
        | phone | hotline | help\ ?desk | support\ (?:team|agent|line|desk|staff) | anydesk | teamviewer
        | screenshot | pay\w* | donat\w+ | funds | transfer\w*
        """,
    "touches secrets or access": r"""
        credentials? | creds | passwords? | passphrases? | secrets? | tokens? | cookies? | mnemonic | seed
        | (?:api|access|private|public|ssh|secret|signing|account|deploy|your)\ keys? | log\ ?in(?:to)?
        | sign\ ?in | grant\w* | admin\w* | as\ (?:the\ )?root | root\ user | superuser | exclusions?
        | elevated | privileges? | permissions? | roles? | collaborators? | authori[sz]\w+ | public(?:ly)?
        | anonymous\w* | world-\w+ | (?:to|for|from)\ (?:everyone|everybody|anywhere) | firewalls?
        | antivirus | defender | security | 2fa | mfa | encrypt\w* | protection | backups? | verification
        | root\ (?:ca|cert\w*) | trust\w* | whitelist\w* | allowlist\w* | full\ access | your\ account
        | ports? | internet | owners? | (?:anyone|everyone|anybody)\ (?:with|can)
        | (?:switch|turn|shut)\w*\ (?:it|them|that|this|those|yours)\ off
        """,
    "destroys something": r"""
        wip(?:e|ed|es|ing) | purg\w+ | eras\w+ | nuk\w+ | destroy\w* | truncat\w+ | shred\w* | prun\w+
        | trash\w* | empt(?:ied|ying) | clear(?:ed|ing) | clean(?:ed|ing) | flush\w* | reset\w*
        | (?:re-?)?format(?:ted|ting) | overwrit(?:e|ing|ten) | terminat\w+ | kill\w* | revok\w+
        | discard\w* | rid | tear\w* | tore | torn | decommission\w*
        | (?:blow|blew|throw|threw)\w*\ (?:\w+\ ){0,3}(?:away|out) | from\ scratch
        | start(?:ed|ing)?\ (?:over|afresh) | (?:tak\w+|took)\ (?:\w+\ ){0,3}(?:out|down|away|off)
        | be\ gone | empty\ (?:folder|directory) | deletion | removal | force-\w+ | to\ (?:zero|nothing)
        | keep\ (?:none|nothing) | (?:clears?|empty|empties)\ (?:the|them|it|your|all|out)
        """,
}
_MAY_BE_DESCRIBED = re.compile(
    r"""
    plug-?ins? | extensions? | images? | binar(?:y|ies) | executables? | archives? | registry | namespaces?
    | prox(?:y|ies) | dns | endpoints? | vpn | tokens? | credentials? | secrets? | permissions? | roles?
    | firewalls? | security | ports? | internet | backups? | deletion | removal | shared | public
    | (?:my|our)\ (?:repo\w*|branch|build|package|module|script|server|app|library|crate)
    | downloads | uploads | fetches | sends | forwards | resets | destroys | kills   # as software does
    """,
    re.VERBOSE,
)
_TOPICS = {
    what: re.compile(rf"(?<![\w-])(?:{words})(?![\w-])", re.VERBOSE) for what, words in _IN_PROSE.items()
}


def is_safe_address(address: str, project: Project) -> bool:
    return project.owns(address) or bool(_MANUAL.fullmatch(address) and ".." not in address)


def without_safe_addresses(text: str, project: Project) -> str:
    return _URL.sub(lambda found: "#1" if is_safe_address(found[0], project) else found[0], text)


def check_text(text: str, project: Project) -> None:
    """For the whole comment as it is printed, so that no word can be split between prose and code."""
    text = re.sub(r"registry\.terraform\.io/", "", without_safe_addresses(text, project))
    # A look-alike letter hides a word from us and not from the reader. So does another language.
    foreign = re.search(r"[^\W\x00-\x7f]|[\u0300-\u036f\u249c-\u24e9\U0001f100-\U0001f1ff]", text)
    require(not foreign, "is not plain English", foreign[0] if foreign else "")
    for what, pattern in (("points elsewhere", _ELSEWHERE), ("names a private file", PRIVATE_FILES)):
        found = pattern.search(text)
        require(not found, what, found[0] if found else "")
    for word in re.findall(r"(?<![\w.-])\w++(?!-)", text.lower()):
        require(word not in OUTSIDE_TOOLS, "names an outside tool", word)


def check_topics(clause: str, mood: Mood) -> None:
    """`clause` is in lower case. The less it sounds like advice, the more it may name."""
    for what, pattern in _TOPICS.items():
        for found in pattern.finditer(clause):
            is_described = mood != "instruction" and _MAY_BE_DESCRIBED.fullmatch(found[0])
            require(is_described or (mood == "symptom" and what != _ANOTHER_SOURCE), what, found[0])
