"""Finds the steps that can do harm."""

import re

from issuekb.answers.records import Caution

_GAP = r"(?:[^.\n]|\.(?=\S)){0,80}?"
_STATE = r"(?:the |your |my |our |its )?(?:terraform |tf |remote )?(?:state|tfstate|statefile)\b"
_TOOL = r"\b(?:terraform|tofu|terragrunt|tf)(?: -chdir=\S{1,200})?"
_OFF = r"[\"']? {0,40}[=:] {0,40}[\"']?(?:false|0|no|off)\b"
_ON = r"[\"']? {0,40}[=:] {0,40}[\"']?(?:true|1|yes)\b"
_CHECK = (
    r"(?:tls|ssl|cert(?:ificate)?s?|verif\w+|validation|checksums?|signatures?|protection|firewall|selinux"
    r"|antivirus|defender|locking|encryption|prevent_destroy|authentication|gatekeeper|sandbox\w*)\b"
)

_PATTERNS: dict[Caution, re.Pattern[str]] = {
    "state": re.compile(
        rf"\bstate (?:rm|mv|push|replace-provider|surgery)\b|{_TOOL} (?:import|untaint|refresh)\b"
        rf"|force-unlock|\b(?:remov|delet|drop|tak|took|forg[eo]t|mov|import)\w*\b{_GAP}\b"
        rf"(?:from|out of|in|into|to) {_STATE}|\b(?:edit|modif|patch|chang|remov|delet|fix|updat|rewr[io]t"
        rf"|rm)\w* {_STATE}|\bre-?import"
        r"|tfstate\b|\bstate[ -]?files?\b|\bstate (?:by hand|manually|edit|manipulation)"
        r"|\bimport\w* (?:\w+ ){1,3}(?:again|back)\b|\b(?:removed|import) \{|\bimport block"
    ),
    "destroy": re.compile(
        rf"{_TOOL} (?:destroy|taint)\b|\s-destroy\b|\s-replace\b|\btaint(?:ed|ing)?\b|replace_triggered_by"
        rf"|\bdestroy(?:ed|ing)?\b|\bre-?creat(?:e|ed|ing)\b|force_(?:destroy|delete){_ON}|\brm -[a-z]*r"
        r"|\b(?:az|aws|gcloud|kubectl|gsutil)\b[^\n]{0,100}\s(?:delete|terminate|purge|rb|rm)\b"
        rf"|\b(?:delet|remov)\w*\b{_GAP}\b(?:(?:from|in|via|through) the (?:\w+ )?(?:portal|console)"
        r"|(?:creat|appl)\w* (?:\w+ )?again|re-?appl)|\bdrop (?:table|database)\b|reset --hard"
        r"|\b(?:delet|replac|wip|purg)(?:e|ed|ing) (?:the|your|all|that) (?:[\w-]+ ){0,2}"
        r"(?:resources?|cluster|database|bucket|instance|volume|disk|vault|account|server|vm|data)\b"
    ),
    "safety": re.compile(
        r"-lock=false|-auto-approve|-refresh=false|--no-verify|insecure|--no-check-cert|--trusted-host"
        r"|\bcurl [^\n]{0,80}-[a-z]{0,3}k\b|chmod (?:-r )?0?777|setenforce 0|--break-system-packages"
        r"|0\.0\.0\.0/0"
        rf"|(?:verify|prevent_de\w{{1,40}}|protection(?:_enabled)?|https_only|reject_unauthorized){_OFF}"
        rf"|(?:skip|disable|no)_\w{{0,30}}(?:valid|verif|check|snapshot)\w{{0,20}}{_ON}|--no-sandbox"
        rf"|\b(?:disabl\w+|skip\w*|bypass\w*|(?:turn|switch)\w* off) (?:[\w-]+ ){{0,3}}"
        rf"(?:\w{{1,20}}_)?{_CHECK}|\b(?:turn|switch)\w* (?:[\w-]+ ){{0,3}}{_CHECK} off"
        rf"|\bremov\w+ (?:the )?prevent_destroy"
        r"|ignore_changes {0,40}= {0,40}all\b"
    ),
}

_DOWNLOAD = r"\b(?:curl|wget|iwr|irm|invoke-webrequest|invoke-restmethod|downloadstring)\b"
_SHELL = r"(?:(?:ba|z|da|k|fi)?sh|python[\d.]{0,5}|perl|ruby|node|iex|invoke-expression|pwsh|powershell)\b"
_RUNS_DOWNLOAD = re.compile(
    rf"{_DOWNLOAD}[^\n]{{0,500}}?(?:\||&&|;)\s{{0,9}}(?:(?:sudo|env|-\w+|\w+=\S{{1,80}}) ){{0,5}}"
    rf"(?:[\w/]{{0,20}}/)?(?:{_SHELL}|chmod \+x)"
    rf"|\b(?:{_SHELL}|eval|source)[^\n]{{0,30}}?\( ?(?:{_DOWNLOAD}|\(?new-object)"
    r"|(?:https?://|www\.)[^\s/]{1,200}/[^\s)\"'<>]{0,500}?\.(?:exe|msi|dmg|pkg|apk|deb|rpm|appimage|bat|cmd"
    r"|ps1|scr|dll|jar|bin|run|sh|zip|rar|7z|tar|tgz|gz|xz|bz2|zst|iso)(?![\w/-]|\.\w)|\b(?:mediafire\.com"
    r"|mega\.nz|dropbox\.com/s|drive\.google\.com/(?:file|uc))"
)


_HARMLESS = re.compile(
    r"\b(?:without|no need to|instead of|rather than) (?:having to )?"
    r"(?:re-?creat|destroy|taint|re-?import)\w*|\b(?:re-?creat\w+ (?:the |your |my )?|rm -[rf]+ )"
    r"(?:\.?venv|virtual ?env\w*|lock ?file|node_modules|\.terraform)/?(?= ?(?:$|\n|[,;?&]|\.\s|\.$|and\b))"
)


def cautions(steps: str) -> tuple[Caution, ...]:
    plain = _HARMLESS.sub(" ", _plain(steps))
    return tuple(kind for kind, pattern in _PATTERNS.items() if pattern.search(plain))


def runs_download(steps: str) -> bool:
    """Whether the steps pipe a download into a shell, or link to an executable or an archive."""
    return bool(_RUNS_DOWNLOAD.search(_plain(steps)))


def _plain(steps: str) -> str:
    joined = re.sub(r"\\\r?\n", " ", steps.lower())
    return re.sub(r"[ \t]+", " ", re.sub(r"[`*]", "", joined))
