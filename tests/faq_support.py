"""Builders of FAQ entries, for tests of rendering that should not depend on what the models decide."""

from issuekb.faq.entries import Faq, FaqEntry
from issuekb.faq.site import write_site
from issuekb.problems.fixes.records import Fix
from issuekb.problems.records import Advice, Answer, Verdict
from issuekb.reading.errors.ownership import reported_errors
from support import REPO, thread

HOSTILE = (
    "</script><script>alert(1)</script> <img src=https://evil.invalid/a onerror=alert(2)> \"'&amp; "
    "![pixel](https://evil.invalid/b.png) [run](javascript:alert(3)) {{ 7 * 7 }} {% raw %} \u202e__proto__"
)


def entry(
    number,
    title="A title",
    reports=(),
    body="",
    repository=REPO,
    steps=None,
    problem="",
    status=None,
    **answer,
):
    """`steps` holds the fields of its workaround, which is a maintainer's unless they say otherwise."""
    threads = tuple(thread(each, title, body, repository=repository) for each in (number, *reports))
    first = threads[0]
    if steps is not None:
        text = steps.get("markdown", "Set `retries = 5`.")
        usual = {"author": "helper", "standing": "maintainer", "confirmations": 0, "score": 0.9}
        fields = {**usual, "url": first.comment_url(7), "text": text, "markdown": text, **steps}
        answer["workarounds"] = (Advice(first.ref, 7, **fields),)
        answer["lead"] = answer["workarounds"][0]
    errors = reported_errors(title, body, repository)
    status = status or ("fixed" if "fixed_in" in answer else "open")
    return FaqEntry(threads, first, status, Answer(first.ref, **answer), problem, signatures=errors)


def faq(*entries, **fields):
    return Faq(tuple(sorted({each.repository for each in entries})), entries, **fields)


def hostile_entry():
    """Hostile text in every field that a stranger or a dump can fill."""
    report = thread(1, HOSTILE, f"Error: cannot read {HOSTILE}", url="javascript:alert(4)")
    steps = {"markdown": f"{HOSTILE}\n\n````\n```\n{HOSTILE}\n````\n\n# {HOSTILE}\n\n```\nunclosed"}
    answer = entry(
        1,
        steps={**steps, "author": HOSTILE, "url": "javascript:alert(5)"},
        official=HOSTILE,
        errors=(HOSTILE, "```"),
        resources=(HOSTILE,),
        fixed_in=Fix("1.0", 'https://github.com/") <script>alert(6)</script>', "changelog", HOSTILE),
        verdict=Verdict("upstream", HOSTILE, "data:text/html,x", HOSTILE, report.ref, 8),
    ).answer
    return FaqEntry((report, thread(2, HOSTILE)), report, "fixed", answer, steps["markdown"], (HOSTILE,))


def open_site(page, tmp_path, *entries, **fields):
    page.goto(write_site(faq(*entries, **fields), tmp_path / "site").as_uri())


def results(page):
    return page.locator("#results .card h3")
