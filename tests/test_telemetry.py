"""Each way in is a process of its own, without CI's variables, which also stop onnxruntime's telemetry."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from fake_hub import refusing_hub

CHECKOUT = Path(__file__).parents[1]
SEARCH = ["-m", "issuekb", "search", "plan fails"]


@pytest.fixture
def home(tmp_path):
    (tmp_path / "home").mkdir()
    return tmp_path / "home"


def python(arguments, home, **variables):
    environment = {
        "HOME": str(home),
        "TMPDIR": str(home),
        "PYTHONPATH": os.pathsep.join(map(str, (CHECKOUT / "bot", CHECKOUT))),
        "LD_LIBRARY_PATH": os.environ.get("LD_LIBRARY_PATH", ""),
    }
    return subprocess.run(
        [sys.executable, *arguments], env=environment | variables, capture_output=True, text=True
    )


@pytest.mark.parametrize(
    "arguments",
    [
        pytest.param(SEARCH, id="command"),
        pytest.param(
            ["-c", "import issuekb\nwith issuekb.open_database() as kb: kb.search('plan')"], id="api"
        ),
        pytest.param(["-c", "import training, onnxruntime"], id="training"),
    ],
)
def test_no_device_id_or_event_is_written(sample_db, home, arguments):
    done = python(arguments, home, HF_HOME=os.environ["HF_HOME"], HF_HUB_OFFLINE="1")
    assert done.returncode == 0, done.stderr
    assert list(home.rglob("*")) == []


def test_a_download_does_not_tell_the_hub_which_tool_runs_it(sample_db, home):
    with refusing_hub(403, "User-Agent") as (address, agents):
        done = python(SEARCH, home, HF_ENDPOINT=address, AI_AGENT="an-editor")
    assert "Hugging Face refused" in done.stderr
    assert agents
    assert [each for each in agents if "hf_hub/" not in each or "agent/" in each] == []
