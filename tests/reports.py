"""New reports for the sample tracker, as threads and as the payloads of events.

The known report is worded afresh, and must find its original among that problem's repeats and lookalikes.
"""

import json
from pathlib import Path

from issuekb import bundled
from issuekb.dumps.files import read_threads
from issuekb.dumps.records import record_from_thread
from issuekb.threads import MARKER, Ref, now
from support import thread

NIMBUS = "example/terraform-provider-nimbus"
ORIGINAL = Ref(NIMBUS, 212)
WORKAROUND_ID = 910021206
WORKAROUND = "terraform state rm nimbus_database_account.orders"

_SAMPLE = list(read_threads(bundled.SAMPLE / "threads.jsonl"))

_heading, _, BODY = (bundled.SAMPLE / "new-report.md").read_text(encoding="utf-8").partition("\n")
TITLE = _heading.removeprefix("# ")


def known_report(number=300, **fields):
    """The problem of ORIGINAL, reported a moment ago."""
    return thread(
        number, **{"title": TITLE, "body": BODY, "repository": NIMBUS, "created_at": now(), **fields}
    )


def novel_report(number=300, **fields):
    return known_report(number, **{"title": "Translate the logo into Welsh", "body": "", **fields})


def serve_sample(github):
    github.load(_SAMPLE)
    changelog = (bundled.SAMPLE / "CHANGELOG.md").read_text(encoding="utf-8")
    github.repository(NIMBUS).files["CHANGELOG.md"] = changelog


def event_file(report, action="opened", **more):
    issue = {**record_from_thread(report), "comments": 0, "body": report.body or None}
    del issue["repository"]
    payload = {"action": action, "issue": issue, "repository": {"full_name": report.repository}, **more}
    path = Path(f"event-{report.number}.json").resolve()
    path.write_text(json.dumps(payload), encoding="utf-8")
    return path


def marked_comments(github, report):
    return [each for each in github.thread(report.ref).comments if each.body.startswith(MARKER)]
