import os
import subprocess
import sys
from dataclasses import replace
from importlib.util import find_spec

import pytest

from issuekb import bundled
from issuekb.config import DEFAULT_MODEL, Config
from issuekb.failure import IssuekbError
from issuekb.index.encoders import load_encoder
from issuekb.matching.matcher import Matcher
from issuekb.store.derived import Derived
from issuekb.store.edges import EdgeTable
from issuekb.sync.refresh import refresh
from support import REPO, comment, index, thread
from tracker import ORIGINAL, OTHERS, REPEAT

TORCH_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
needs_extra = pytest.mark.skipif(
    not find_spec("sentence_transformers") and not os.environ.get("CI"), reason="the extra is not installed"
)


def test_only_changed_text_is_encoded_again(store):
    assert index(store, ORIGINAL, *OTHERS).encoded == 5
    assert index(store, ORIGINAL, *OTHERS).threads == 0
    discussed = index(store, replace(ORIGINAL, state="closed", comments=(comment("Seen here too."),)))
    assert (discussed.threads, discussed.encoded) == (1, 0)
    assert index(store, replace(ORIGINAL, body="It is something else.")).encoded == 1


def test_an_interrupted_run_resumes(store):
    def interrupt(stage, done, total):
        raise KeyboardInterrupt

    store.save_threads(thread(n, f"Report {n}") for n in range(1, 231))
    with pytest.raises(KeyboardInterrupt):
        refresh(store, Config(), interrupt)
    late = refresh(store, Config(), deadline=0)
    assert (late.encoded, late.complete) == (50, False)
    rest = refresh(store, Config())
    assert (rest.encoded, rest.complete) == (130, True)


def test_an_original_that_is_crawled_later_or_deleted_changes_the_match(store):
    index(store, *OTHERS, REPEAT)
    index(store, ORIGINAL)
    assert EdgeTable(store).of(REPEAT.ref).matched == 1
    store.delete_threads(REPO, [1])
    index(store)
    assert EdgeTable(store).of(REPEAT.ref).matched != 1
    assert store.db.execute("select count(*) from search_text").fetchone() == (5,)


@pytest.mark.parametrize("text", ["", "?", "x" * 200_000, "\n" * 5000, "```", "错误" * 500, "#1 " * 5000])
def test_an_odd_issue_is_indexed_and_matched(store, text):
    assert index(store, thread(1, text[:256], text, [comment(text)]), thread(2, text[:256], text)).complete
    assert [match.ref.number for match in Matcher(store, Config()).match(thread(3, text, text)).ranked]


def test_a_model_that_cannot_be_loaded_leaves_the_index_alone(store, tmp_path):
    index(store, ORIGINAL)
    with pytest.raises(IssuekbError, match="model"):
        refresh(store, Config(model=str(tmp_path / "absent")))
    assert (Derived(store).model(), Derived(store).stale(REPO)) == (DEFAULT_MODEL, [])


def test_a_failed_download_gives_one_message_and_no_database(tmp_path):
    closed = {"HF_HOME": str(tmp_path / "hub"), "HF_ENDPOINT": "http://127.0.0.1:1", "HF_HUB_OFFLINE": "1"}
    command = [sys.executable, "-m", "issuekb", "import", bundled.SAMPLE / "threads.jsonl"]
    done = subprocess.run(command, env=os.environ | closed, capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith("Error: Cannot download") and done.stderr.count("\n") == 1
    assert not (tmp_path / "issuekb.db").exists()


@needs_extra
def test_both_runtimes_give_the_same_vectors():
    texts = [text for each in (ORIGINAL, *OTHERS, REPEAT) for text in (each.title, each.body)]
    ours, theirs = (load_encoder(model).encode(texts) for model in (DEFAULT_MODEL, TORCH_MODEL))
    assert (ours * theirs).sum(axis=1).min() >= 0.98


@needs_extra
def test_another_model_in_a_folder_replaces_every_vector_and_is_never_mixed(store, tmp_path):
    from sentence_transformers import SentenceTransformer

    SentenceTransformer(TORCH_MODEL).save(str(tmp_path / "model"))
    other = Config(model=str(tmp_path / "model"))
    index(store, ORIGINAL, *OTHERS)
    with pytest.raises(IssuekbError, match="was indexed with"):
        Matcher(store, other)
    assert refresh(store, other).encoded == 5
    assert Matcher(store, other).match(REPEAT).ranked[0].ref == ORIGINAL.ref
