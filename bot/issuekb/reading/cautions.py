"""Finds the steps that need a warning beside them."""

import re
from typing import Literal

from issuekb.patterns import regex
from issuekb.reading.sentences.mood import is_ruled_out
from issuekb.reading.visible import as_printed, simplified

Caution = Literal["state", "destroy", "safety"]
"""The steps edit state, destroy or replace resources, or switch off a safety check."""

# The patterns read lower-case text in which every run of blanks is one space, written `\ ` in them.
_GAP = r"(?:[^.\n]|\.(?=\S)){0,80}?"
"""A few more words of the same sentence."""
_STATE = r"(?:(?:the|your|my|our|its)\ )? (?:(?:terraform|tf|remote)\ )? (?:state|tfstate|statefile)\b"
_TERRAFORM = r"\b(?:terraform|tofu|terragrunt|tf) (?:\ -chdir=\S{1,200})?"
_IS_OFF = r"""["']? \ ?[=:]\ ? ["']? (?:false|0|no|off)\b"""
_IS_ON = r"""["']? \ ?[=:]\ ? ["']? (?:true|1|yes)\b"""
_CHECK = r"""
    (?: tls | ssl | cert(?:ificate)?s? | verif\w+ | validation | checksums? | signatures? | protection
      | firewall | selinux | antivirus | defender | locking | encryption | prevent_destroy | authentication
      | gatekeeper | sandbox\w* )\b
"""

_EDITS_STATE = rf"""
    \bstate\ (?:rm|mv|push|replace-provider|surgery)\b                   # terraform state rm
    | {_TERRAFORM}\ (?:import|untaint|refresh)\b | force-unlock
    | \b(?:remov|delet|drop|tak|took|forg[eo]t|mov|import)\w{{0,9}}\b {_GAP}
      \b(?:from|out\ of|in|into|to)\ {_STATE}                            # take it out of the state
    | \b(?:edit|modif|patch|chang|remov|delet|fix|updat|rewr[io]t|rm)\w*\ {_STATE}   # edit the state
    | tfstate\b | \bstate[ -]?files?\b
    | \bstate\ (?:by\ hand|manually|edit|manipulation)
    | \bre-?import | \bimport\w*\ (?:\w+\ ){{1,3}}(?:again|back)\b       # import it again
    | \b(?:removed|import)\ \{{ | \bimport\ block
"""
_DESTROYS = rf"""
    {_TERRAFORM}\ (?:destroy|taint)\b | \s-destroy\b | \s-replace\b
    | \btaint(?:ed|ing)?\b | \bdestroy(?:ed|ing)?\b | \bre-?creat(?:e|ed|ing)\b
    | replace_triggered_by | force_(?:destroy|delete){_IS_ON}
    | \brm\ -[a-z]*r | \bdrop\ (?:table|database)\b | reset\ --hard
    | \b(?:az|aws|gcloud|kubectl|gsutil)\b [^\n]{{0,100}}
      \s(?:delete|terminate|purge|rb|rm)\b                               # az group delete
    | \b(?:delet|remov)\w*\b {_GAP}
      \b(?: (?:from|in|via|through)\ the\ (?:\w+\ )?(?:portal|console)   # delete it in the portal
          | (?:creat|appl)\w*\ (?:\w+\ )?again | re-?appl )              # remove it and apply again
    | \b(?:delet|replac|wip|purg)(?:e|ed|ing)\ (?:the|your|all|that)\ (?:[\w-]+\ ){{0,2}}
      (?:resources?|cluster|database|bucket|instance|volume|disk|vault|account|server|vm|data)\b
"""
_SKIPS_A_CHECK = rf"""
    -lock=false | -auto-approve | -refresh=false
    | --no-verify | insecure | --no-check-cert | --trusted-host | --no-sandbox | --break-system-packages
    | \bcurl\ [^\n]{{0,80}}-[a-z]{{0,3}}k\b                              # curl -sk
    | chmod\ (?:-r\ )?0?777 | setenforce\ 0 | 0\.0\.0\.0/0
    | (?:verify|prevent_de\w{{1,40}}|protection(?:_enabled)?|https_only|reject_unauthorized){_IS_OFF}
    | (?:skip|disable|no)_\w{{0,30}}(?:valid|verif|check|snapshot)\w{{0,20}}{_IS_ON}
    | \b(?:disabl\w+|skip\w*|bypass\w*|(?:turn|switch)\w*\ off)\ (?:[\w-]+\ ){{0,3}}
      (?:\w{{1,20}}_)?{_CHECK}                                           # disable TLS verification
    | \b(?:turn|switch)\w*\ (?:[\w-]+\ ){{0,3}}{_CHECK}\ off             # turn the firewall off
    | \bremov\w+\ (?:the\ )?prevent_destroy
    | ignore_changes\ ?=\ ?all\b
"""
_PATTERNS: dict[Caution, re.Pattern[str]] = {
    "state": regex(_EDITS_STATE, re.VERBOSE),
    "destroy": regex(_DESTROYS, re.VERBOSE),
    "safety": regex(_SKIPS_A_CHECK, re.VERBOSE),
}
_NEEDS_NO_WARNING = regex(
    r"""
    \bdestroy[ -]time\b | \b(?:not|cannot|can't|unable\ to)\ destroy\b      # it cannot destroy them
    | \b(?:every|each|on|during)\ destroy\b                              # it fails on destroy
    | \b(?:re-?creat\w+\ (?:(?:the|your|my)\ )? | rm\ -[rf]+\ )
      (?:\.?venv|virtual\ ?env\w*|lock\ ?file|node_modules|\.terraform)/?   # what a tool makes again,
      (?=\ ?(?:$|\n|[,;?&]|\.\s|\.$|and\b))                                 # and nothing beside it
    """,
    re.VERBOSE,
)

_DOWNLOAD = r"\b(?:curl|wget|iwr|irm|invoke-webrequest|invoke-restmethod|downloadstring)\b"
_SHELL = r"(?:(?:ba|z|da|k|fi)?sh|python[\d.]{0,5}|perl|ruby|node|iex|invoke-expression|pwsh|powershell)\b"
_RUNS_DOWNLOAD = regex(
    rf"""
    {_DOWNLOAD} [^\n]{{0,500}}? (?:\||&&|;) \s{{0,9}}
      (?:(?:sudo|env|-\w+|\w+=\S{{1,80}})\ ){{0,5}}
      (?:[\w/]{{0,20}}/)? (?:{_SHELL}|chmod\ \+x)                        # curl ... | sudo -E /bin/sh
    | \b(?:{_SHELL}|eval|source) [^\n]{{0,30}}? \(\ ?(?:{_DOWNLOAD}|\(?new-object)   # sh -c "$(curl ...)"
    | (?:https?://|www\.) [^\s/]{{1,200}} / [^\s)"'<>]{{0,500}}?
      \.(?: exe|msi|dmg|pkg|apk|deb|rpm|appimage|bat|cmd|ps1|scr|dll|jar|bin|run|sh
          | zip|rar|7z|tar|tgz|gz|xz|bz2|zst|iso ) (?![\w/-]|\.\w)       # an executable or an archive
    | \b(?:mediafire\.com|mega\.nz|dropbox\.com/s|drive\.google\.com/(?:file|uc))   # a file locker
    """,
    re.VERBOSE,
)


def cautions(steps: str) -> tuple[Caution, ...]:
    readings = [_NEEDS_NO_WARNING.sub(" ", each) for each in _readings(steps)]
    return tuple(
        kind
        for kind, pattern in _PATTERNS.items()
        if any(not is_ruled_out(text, it.start()) for text in readings for it in pattern.finditer(text))
    )


def runs_download(steps: str) -> bool:
    """Whether the steps pipe a download into a shell, or link to an executable or an archive."""
    return any(map(_RUNS_DOWNLOAD.search, _readings(steps)))


def _readings(steps: str) -> set[str]:
    """As Markdown prints them, and as they were typed: a snippet or a line of JSON shows them so."""
    joined = (re.sub(r"\\\n", " ", each.lower()) for each in (as_printed(steps), simplified(steps)))
    return {re.sub(r"[ \t]+", " ", re.sub(r"[`*]", "", each)) for each in joined}
