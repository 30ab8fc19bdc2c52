"""Checks `preview` on an indexed database: `python benchmarks/preview.py DATABASE [speed] [agreement]`.

speed: a preview of 50 issues beside one `triage`, as whole processes that take turns.
agreement: every issue's level, shown issues and best three candidates, beside the backtest's.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import measured, typical

ISSUES = 50
REPEATS = 7


def issuekb(database: str, *arguments: object) -> list[str]:
    return [sys.executable, "-m", "issuekb", "--db", database, *map(str, arguments)]


def previewed(database: str, last: int) -> list[dict]:
    command = issuekb(database, "preview", "--last", last, "--json")
    return list(map(json.loads, subprocess.check_output(command, stderr=subprocess.DEVNULL).splitlines()))


def speed(database: str) -> None:
    issues = previewed(database, ISSUES)
    triages, previews = [], []
    for issue in issues[:: ISSUES // REPEATS][:REPEATS]:
        triages.append(measured(issuekb(database, "triage", issue["number"])))
        previews.append(measured(issuekb(database, "preview", "--last", ISSUES)))
    one, many = typical(triages), typical(previews)
    print(f"triage: {one}")
    print(f"preview of {len(issues)}, {sum(bool(it['comment']) for it in issues)} with a comment: {many}")
    print(f"ratio {many.seconds / one.seconds:.2f}, by CPU time {many.cpu / one.cpu:.2f}")


def agreement(database: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "predictions.jsonl")
        measured(issuekb(database, "backtest", "--predictions", path))
        predicted = list(map(json.loads, path.read_text(encoding="utf-8").splitlines()))
    expected = {
        it["number"]: (it["level"], it["shown"], it["ranked"][:3], it["confidences"][:3]) for it in predicted
    }
    found = {
        it["number"]: (
            it["level"],
            [each["number"] for each in it["matches"]],
            [each["number"] for each in it["candidates"]],
            [each["confidence"] for each in it["candidates"]],
        )
        for it in previewed(database, len(predicted))
    }
    differing = [number for number in expected if found.get(number) != expected[number]]
    print(f"{len(expected) - len(differing):,} of {len(expected):,} issues agree", *differing[:20])


if __name__ == "__main__":
    parts = {"speed": speed, "agreement": agreement}
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= parts.keys():
        sys.exit(__doc__)
    for part in sys.argv[2:] or parts:
        parts[part](sys.argv[1])
