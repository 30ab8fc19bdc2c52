"""What a plan diff says will change."""

import re
from dataclasses import dataclass

from issuekb.patterns import regex
from issuekb.reading.terraform.addresses import ADDRESS, TYPE

REPLACES = "replaces"
CHURNS = "churns"
"""Blocks or elements are removed, and others added. Any difference in any of their fields looks like that."""

_VALUE_CHARACTERS = 40

_HEADER = regex(
    rf"""\#\ {ADDRESS}\ (?P<verb>will\ be\ \w+|must\ be\ replaced|has\ changed|is\ tainted)
      | ^\s*+(?P<sign>~|-/\+|\+/-|\+|-|<=)[ ]
        (?: (?:resource|data)\ "(?P<declared>{TYPE})"                       # ~ resource "a_b" "c"
          | {ADDRESS.replace("<type>", "<old>")}(?:\ \(new\ resource\ required\))?$ )   # before 0.12
    """,
    re.VERBOSE,
)
_CHANGE = regex(r"(?<!\S)(?P<sign>[~+-]) {1,12}\"?(?P<name>[A-Za-z_][\w.:/-]{0,100})\"? *+(?P<form>=|\{)")
_OLD_CHANGE = regex(r"\s*+(?P<path>[a-z][\w.#%~-]{0,200}): ++(?P<old>\".*?\") => (?P<new>.*)")
_BLOCK = regex(r"\s*+([+-]) {1,12}([a-z]\w{0,100}) \{")
_ELEMENT = regex(r"\s*+([+-]) [\"\d{]")
_OPENS = regex(r"\s*+\"?(?P<name>[A-Za-z_][\w-]{0,100})\"? *+(?:=.*)?[\[{(]$")
_FORCES = regex(r"# forces replacement|\(forces new resource\)")
_UNKNOWN = ("(known after apply)", "<computed>")
_SIGNS = {"-": "removed", "+": "added"}


@dataclass(frozen=True, slots=True)
class Plan:
    resources: tuple[str, ...]
    """Types that are updated or replaced."""
    changes: dict[str, str]
    """How each attribute changes. Where some force a replacement, only those."""


def read_plan(lines: list[str]) -> Plan:
    resources: list[str] = []
    changed: dict[str, str] = {}
    forced: list[str] = []
    parent = ""
    whole_resource = False
    whole_block_indent: int | None = None
    blocks = {block.groups() for line in lines if (block := _BLOCK.match(line))}

    def note(name: str, how: str) -> None:
        changed[name] = how if changed.get(name, how) == how else CHURNS

    for line in lines:
        if header := _HEADER.search(line):
            # Everything in a resource that is created or destroyed "changes", which says nothing.
            whole_resource = header["sign"] in ("+", "-", "<=") or header["verb"] in (
                "will be created",
                "will be destroyed",
                "will be read",
            )
            if not whole_resource:
                resources.append(header["type"] or header["declared"] or header["old"])
            whole_block_indent, parent = None, ""
        if old := _OLD_CHANGE.match(line):
            name = [part for part in old["path"].split(".") if part[:1].isalpha()][-1]
            if _FORCES.search(line) and name != "id":
                forced.append(name)
            elif old["old"] != old["new"].strip() and "<computed>" not in line and not whole_resource:
                changed.setdefault(name, _from_to(old["old"], old["new"]))
            continue
        indent = len(line) - len(line.lstrip())
        if whole_block_indent is not None and indent <= whole_block_indent:
            whole_block_indent = None
        found = list(_CHANGE.finditer(line))
        if not found:
            if parent and _FORCES.search(line):
                forced.append(parent)
            elif parent and (element := _ELEMENT.match(line)) and whole_block_indent is None:
                note(parent, _SIGNS[element[1]])
            elif opens := _OPENS.match(line):
                parent = opens["name"]
        for change, following in zip(found, [*found[1:], None], strict=False):
            name, sign = change["name"], change["sign"]
            rest = line[change.start() : following.start() if following else None]
            opens_block = rest.endswith(("{", "[", "(", "EOT"))
            if _FORCES.search(rest):
                forced.append(name)
            is_plan = bool(resources) or "->" in rest or {("-", name), ("+", name)} <= blocks
            is_leaf = "->" in rest if sign == "~" else is_plan and not whole_resource
            if is_leaf and whole_block_indent is None and not any(noise in rest for noise in _UNKNOWN):
                if sign == "~":
                    changed.setdefault(name, _from_to(*rest.partition("=")[2].partition("->")[::2]))
                else:
                    note(name, _SIGNS[sign])
                if opens_block:
                    whole_block_indent = indent
            if opens_block:
                parent = "" if whole_resource else name
    return Plan(tuple(dict.fromkeys(resources)), dict.fromkeys(forced, REPLACES) or changed)


def _from_to(old: str, new: str) -> str:
    old, new = (each.strip(' ",').lower() for each in (old, new))
    if old == new:
        return "respelled"
    if new in ("", "null") or old in ("", "null"):
        return _SIGNS["+" if old in ("", "null") else "-"]
    return f"{old[:_VALUE_CHARACTERS]} -> {new[:_VALUE_CHARACTERS]}"
