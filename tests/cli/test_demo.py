import re
from pathlib import Path

from support import run


def test_the_demo_answers_and_writes_a_faq_without_touching_the_users_files():
    theirs = {Path("issuekb.db"): "not a database", Path("issuekb.toml"): "not = [a config"}
    for path, text in theirs.items():
        path.write_text(text)

    result = run("demo")

    assert result.exit_code == 0
    assert "/issues/212" in result.stdout
    assert "4.1.0" in result.stdout
    assert "terraform state rm" in result.stdout
    assert "renamed to `fifo_enabled`" in result.stdout
    assert Path("issuekb-demo/index.html").resolve().as_uri() in result.stderr
    page = Path("issuekb-demo/problems/example~terraform-provider-nimbus~212.html").read_text("utf-8")
    assert re.findall(r'class="number">#(\d+)', page) == ["214", "216", "218", "223"]
    assert {path: path.read_text() for path in Path().glob("issuekb.*")} == theirs
