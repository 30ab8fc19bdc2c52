"""New reports for the sample tracker, as threads and as the payloads of events.

The known report restates its original, whose rivals are left out, so these tests outlast changes of ranking.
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

_RIVALS = (214, 216, 218, 223, 231, 236)
_SAMPLE = {each.number: each for each in read_threads(bundled.SAMPLE / "threads.jsonl")}
TITLE = _SAMPLE[ORIGINAL.number].title
BODY = _SAMPLE[ORIGINAL.number].body.replace("4.0.0", "4.0.1").replace("orders", "customers")


def known_report(number=300, **fields):
    """The problem of ORIGINAL, reported a moment ago."""
    return thread(
        number, **{"title": TITLE, "body": BODY, "repository": NIMBUS, "created_at": now(), **fields}
    )


def novel_report(number=300, **fields):
    return known_report(number, **{"title": "Translate the logo into Welsh", "body": "", **fields})


def drop_rivals(store):
    store.delete_threads(NIMBUS, _RIVALS)


def serve_sample(github):
    github.load(each for number, each in _SAMPLE.items() if number not in _RIVALS)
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
