from typing import get_args

import pytest

from faq_support import entry, faq
from issuekb.config import CommentSettings
from issuekb.faq.markdown_page import write_markdown_page
from issuekb.faq.site import write_site
from issuekb.matching.matches import Match, Reason
from issuekb.reading.cautions import Caution
from issuekb.render.phrases import CAUTIONS
from issuekb.render.terminal.answer import print_answer
from issuekb.render.terminal.screen import Terminal
from issuekb.triage.comment import Citation, render_comment
from support import thread


@pytest.mark.parametrize("caution", get_args(Caution))
def test_a_caution_reads_the_same_everywhere(caution, tmp_path, capsys):
    known = entry(1, steps={"cautions": (caution,)})
    lead = Citation(Match(known.home.ref, 0.9, "likely", Reason()), known.home, known.answer)
    print_answer(Terminal(), known.answer)
    write_site(faq(known), tmp_path / "site")
    shown = [
        capsys.readouterr().out,
        render_comment(thread(2), [lead], "answer", None, CommentSettings()),
        write_markdown_page(faq(known), tmp_path / "page").read_text("utf-8"),
        "".join(page.read_text("utf-8") for page in (tmp_path / "site").rglob("*.html")),
    ]
    assert [CAUTIONS[caution] in each for each in shown] == [True] * 4
