"""What a plan diff says will change."""

import re
from dataclasses import dataclass

from issuekb.reading.terraform.addresses import ADDRESS, TYPE

_HEADER = re.compile(
    rf"# {ADDRESS} (?P<verb>will be \w+|must be replaced|has changed|is tainted)"
    rf"|^\s*+(?P<sign>~|-/\+|\+/-|\+|-|<=) (?:(?:resource|data) \"(?P<declared>{TYPE})\"|"
    rf"{ADDRESS.replace('<type>', '<old>')}(?: \(new resource required\))?$)"
)
_CHANGE = re.compile(
    r"(?<!\S)(?P<sign>[~+-]) {1,12}\"?(?P<name>[A-Za-z_][\w.:/-]{0,100})\"? *+(?P<form>=|\{)"
)
_OLD_CHANGE = re.compile(r"\s*+(?P<path>[a-z][\w.#%~-]{0,200}): ++(?P<old>\".*?\") => (?P<new>.*)")
_OPENS = re.compile(r"\s*+\"?(?P<name>[A-Za-z_][\w-]{0,100})\"? *+(?:=.*)?[\[{(]$")
_FORCES = re.compile(r"# forces replacement|\(forces new resource\)")
_UNKNOWN = ("(known after apply)", "<computed>")


@dataclass(frozen=True, slots=True)
class Plan:
    resources: tuple[str, ...]
    """Types that are updated or replaced."""
    changes: tuple[str, ...]


def read_plan(lines: list[str]) -> Plan:
    resources: list[str] = []
    changed: list[str] = []
    forced: list[str] = []
    parent = ""
    whole_resource = False
    whole_block_indent: int | None = None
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
                changed.append(name)
            continue
        indent = len(line) - len(line.lstrip())
        if whole_block_indent is not None and indent <= whole_block_indent:
            whole_block_indent = None
        found = list(_CHANGE.finditer(line))
        if not found:
            if parent and _FORCES.search(line):
                forced.append(parent)
            elif parent and re.match(r"\s*+[+-] [\"\d{]", line) and whole_block_indent is None:
                changed.append(parent)
            elif opens := _OPENS.match(line):
                parent = opens["name"]
        for change, following in zip(found, [*found[1:], None], strict=False):
            rest = line[change.start() : following.start() if following else None]
            opens_block = rest.endswith(("{", "[", "(", "EOT"))
            if _FORCES.search(rest):
                forced.append(change["name"])
            is_leaf = (
                "->" in rest
                if change["sign"] == "~"
                else not whole_resource and bool(resources or "->" in rest)
            )
            if is_leaf and whole_block_indent is None and not any(noise in rest for noise in _UNKNOWN):
                changed.append(change["name"])
                if opens_block:
                    whole_block_indent = indent
            if opens_block:
                parent = "" if whole_resource else change["name"]
    return Plan(tuple(dict.fromkeys(resources)), tuple(dict.fromkeys(forced or changed)))
