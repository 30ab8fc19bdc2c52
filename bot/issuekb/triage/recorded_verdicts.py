"""The judge's verdicts, as the hidden third line of a comment.

A run that an issue started cannot save the database, so the comment is the only place where a later run
can find them. The line holds ids and verdicts, and nobody's words.
"""

import re
from collections.abc import Sequence
from typing import cast

from issuekb.matching.judgements import Verdicts
from issuekb.matching.matches import Judgement, Match, Relation
from issuekb.threads import REPOSITORY, Ref

_START = "<!-- issuekb:judged "
_LINE = re.compile(rf"{_START}(?P<digest>[0-9a-f]+) (?P<entries>.+) -->")
_ENTRY = re.compile(
    rf"""(?: (?P<issue> {REPOSITORY} \#[0-9]{{1,9}} ) | (?P<line> line-[0-9a-f]{{8}} ) )  # a/b#12
        = (?P<verdict> same|answer|useful|noise )                                         # =same
        : (?P<comment> [0-9]{{1,19}} )?                                                   # :345
        : (?P<offered> [0-9]{{1,19}} (?:,[0-9]{{1,19}})* )?                               # :340,345
    """,
    re.VERBOSE,
)


def record_line(weighed: Sequence[Match], verdicts: Verdicts) -> str:
    """Empty where nothing was judged."""
    found = {each.ref: each.judgement for each in weighed if each.judgement}
    lines = [(name, each) for name, each in verdicts.items() if isinstance(name, str)]
    entries = [
        f"{ref}={each.verdict}:{each.comment or ''}:{','.join(map(str, each.offered))}"
        for ref, each in (*sorted(found.items()), *sorted(lines))
    ]
    digest = next((each.report for each in verdicts.values()), None)
    return f"{_START}{digest} {' '.join(entries)} -->\n" if digest and entries else ""


def recorded_judgements(comment: str) -> Verdicts:
    """Only the third line is read, which no quote can reach."""
    line = _LINE.fullmatch("".join(comment.split("\n")[2:3]).strip())
    if line is None:
        return {}
    return {
        each["line"] or Ref.parse(each["issue"]): Judgement(
            cast(Relation, each["verdict"]),
            int(each["comment"]) if each["comment"] else None,
            tuple(map(int, each["offered"].split(","))) if each["offered"] else (),
            line["digest"],
        )
        for each in _ENTRY.finditer(line["entries"])
    }


def without_record(text: str) -> str:
    return text.partition("\n")[2] if text.startswith(_START) else text
