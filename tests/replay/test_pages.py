import re

import pytest
from markdown_it import MarkdownIt

from faq_support import HOSTILE
from issuekb.config import CommentSettings, Config, Curation, OfficialAnswer, Thresholds
from issuekb.matching.matches import Match
from issuekb.problems.records import Advice, Answer
from issuekb.replay.pages import html_page, markdown_page, without_mentions
from issuekb.replay.records import Preview, Replayed
from issuekb.threads import MARKER, Ref
from issuekb.triage.comment import Citation, render_comment
from support import REPO, thread

TEXT = f"@octocat #12 Duplicate of #13 </details></div> `<b>` {HOSTILE}"
OWN = "Ask @example/team, see #14 ![logo](https://example.invalid/a.png)\n\n```\nunclosed"
CONFIG = Config(
    comment=CommentSettings(opening=OWN, closing=OWN),
    curation=Curation(answers=(OfficialAnswer(Ref(REPO, 1), OWN),)),
)


def answered(number, config=None):
    """Odd text in every place that a stranger or a dump can fill."""
    old, report = thread(1, TEXT), thread(number, TEXT, url="javascript:alert(4)")
    steps = f"{TEXT}\n\n```\n{TEXT}\n```"
    advice = Advice(old.ref, 7, old.comment_url(7), "helper", "maintainer", 1, 0.9, steps, steps)
    official = config and config.curation.answers[0].text
    match = Match(old.ref, 0.9, "likely")
    citations = [Citation(match, old, Answer(old.ref, official=official, lead=advice))] * 2
    comment = render_comment(report, citations, "answer", None, (config or Config()).comment)
    return Replayed(report, "answer", comment, None, (match,), ((match, old),), "A bot opened it.", (1,))


def silent(number, confidence):
    candidates = ((Match(Ref(REPO, 1), confidence), thread(1)),)
    return Replayed(thread(number), "silence", None, "None.", (), candidates, None, ())


def preview_of(*issues):
    return Preview(REPO, Thresholds(), issues), issues


def test_markdown_mentions_nobody_and_leaves_no_trace_on_an_issue():
    page = markdown_page(*preview_of(answered(20, without_mentions(CONFIG)), silent(21, 0.1)))
    html = MarkdownIt("commonmark").enable("table").render(page)
    prose = re.sub(r"(?s)<(code|a)\b.*?</\1>", "", html)
    assert not re.search(r"@\w|#\d|://|<img|<script", prose)
    assert all(each.startswith("https://") for each in re.findall(r'<a href="([^"]*)', html))
    assert not re.search(r'href="https://github\.com/', html)
    assert MARKER not in page
    assert html.count("<code>@example/team</code>") == 3
    assert html.count("<details>") == html.count("</details>") == 1
    assert "<h3>No comment</h3>" in html


def test_a_page_that_is_too_large_drops_the_farthest_misses_and_says_so():
    everything = preview_of(*(silent(100 + n, n / 1000) for n in range(300)), answered(20))
    assert "did not fit" not in markdown_page(*everything)
    page = markdown_page(*everything, largest=10_000)
    listed = [int(each) for each in re.findall(r"(?m)^\*\*\[#(\d+)", page)]
    assert 8000 < len(page.encode()) <= 10_000
    assert listed[:3] == [20, 399, 398]
    assert f"{301 - len(listed)} more did not fit" in page
    assert "Of 301 issues" in page


def test_a_confidence_just_below_a_threshold_is_not_rounded_up_to_it():
    assert "- 0.29 [#1" in markdown_page(*preview_of(silent(2, 0.299)))


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 340)])
def test_html_runs_and_loads_nothing_and_fits_the_screen(page, tmp_path, axe_source, scheme, width):
    path = tmp_path / "preview.html"
    path.write_text(html_page(*preview_of(answered(20), answered(21, CONFIG), silent(22, 0.1))), "utf-8")
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(path.as_uri())
    assert page.locator("script, img, link, h3 b").count() == 0
    assert page.locator("main > section > article").count() == 3
    assert "</script><script>alert(1)</script>" in page.locator("#issue-20 h3").inner_text()
    assert page.locator("#issue-20 .comment details li").count() == 1
    assert page.evaluate("[...document.links].every(it => /^(https|file):$/.test(it.protocol))")
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    page.evaluate(axe_source)
    found = page.evaluate("axe.run({preload: false, resultTypes: ['violations']})")
    assert [(each["id"], each["nodes"][0]["html"]) for each in found["violations"]] == []
