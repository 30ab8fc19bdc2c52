"""Runs the steps of action.yml as a hosted runner would: a fresh machine each time, and a shared cache.

`run` steps really run, in bash. Setting up Python and the cache service are imitated.
"""

import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

import yaml

from fake_github import Identity

ROOT = Path(__file__).parents[1]
ACTION = yaml.safe_load((ROOT / "action.yml").read_text(encoding="utf-8"))
TOKEN = "fake-workflow-token"


def is_pinned(action):
    """What the policy that requires pinned actions asks, also of the steps inside a composite action."""
    return bool(re.fullmatch(r".+@[0-9a-f]{40}", action))


def workflow_job(name):
    """The first job of a shipped workflow, and the inputs that it gives the action."""
    jobs = yaml.safe_load((ROOT / f"workflows/issuekb-{name}.yml").read_text(encoding="utf-8"))["jobs"]
    job = next(iter(jobs.values()))
    return job, next(step["with"] for step in job["steps"] if "/issuekb@" in step["uses"])


@dataclass
class Job:
    event_name: str
    folder: Path
    context: dict
    failed: bool = False
    log: str = ""
    outputs: dict = field(default_factory=dict)

    @property
    def summary(self):
        return (self.folder / "summary").read_text(encoding="utf-8")

    @property
    def commands(self):
        """The lines of the log that a runner would obey."""
        return [line for line in self.log.splitlines() if line.lstrip().startswith("::") or "##[" in line]

    def expand(self, text):
        return re.sub(r"\$\{\{ (\S+) \}\}", lambda found: self.context.get(found[1], ""), str(text))

    def should_run(self, step):
        terms = step.get("if", "").removeprefix("${{ ").removesuffix(" }}").split(" && ")
        comparisons = [term.split() for term in terms if term not in ("", "!cancelled()")]
        return ("!cancelled()" in terms or not self.failed) and all(
            (self.context.get(name, "") == value.strip("'")) == (operator == "==")
            for name, operator, value in comparisons
        )


class FakeRunner:
    def __init__(self, github, repository, folder):
        self.github, self.repository, self.folder = github, repository, folder
        self.warm = True  # the cached install is this interpreter's, so nothing is downloaded
        self.has_model = True  # and the cached model is this machine's
        self.workspace, self.temp = folder / "workspace", folder / "temp"
        self.workspace.mkdir()
        self.cache, self.can_save = {}, True
        self.branch, self.python = "main", sys.executable
        self._runs = count(1)

    def run(self, workflow, event=None, **inputs):
        """Run the action with the permissions and the literal inputs of a shipped workflow."""
        definition, given = workflow_job(workflow)
        permissions = definition["permissions"]
        lacking = frozenset({"contents", "issues", "pull-requests"} - set(permissions))
        self.github.tokens[TOKEN] = Identity(
            "github-actions[bot]", permissions.get("issues") == "write", lacking
        )
        literal = {name: str(value).lower() for name, value in given.items() if "${{" not in str(value)}
        values = {name: each["default"] for name, each in ACTION["inputs"].items()} | literal
        values |= {name.replace("_", "-"): value for name, value in inputs.items()}

        run_id = next(self._runs)
        job = Job("issues" if event else "workflow_dispatch", self.folder / f"run-{run_id}", {})
        job.context |= {"github.token": TOKEN, "runner.temp": str(self.temp)}
        job.context["github.event.repository.default_branch"] = "main"
        job.context |= {f"inputs.{name}": job.expand(value) for name, value in values.items()}
        shutil.rmtree(self.temp, ignore_errors=True)
        self.temp.mkdir()
        job.folder.mkdir()
        (job.folder / "summary").touch()
        for step in filter(job.should_run, ACTION["runs"]["steps"]):
            outputs = self._use(job, step) if "uses" in step else self._shell(job, step, run_id, event)
            job.context |= {f"steps.{step.get('id')}.outputs.{name}": it for name, it in outputs.items()}
        job.outputs = {name: job.expand(each["value"]) for name, each in ACTION["outputs"].items()}
        return job

    def _shell(self, job, step, run_id, event):
        output = job.folder / "output"
        output.write_text("")
        environment = {
            **{name: value for name, value in os.environ.items() if name not in ("GITHUB_TOKEN", "HF_HOME")},
            "GITHUB_ACTIONS": "true",
            "GITHUB_ACTION_PATH": str(ROOT),
            "GITHUB_EVENT_NAME": job.event_name,
            "GITHUB_EVENT_PATH": str(event or ""),
            "GITHUB_OUTPUT": str(output),
            "GITHUB_REF": f"refs/heads/{self.branch}",
            "GITHUB_REPOSITORY": self.repository,
            "GITHUB_RUN_ATTEMPT": "1",
            "GITHUB_RUN_ID": str(run_id),
            "GITHUB_STEP_SUMMARY": str(job.folder / "summary"),
            "RUNNER_ARCH": "X64",
            "RUNNER_OS": "Linux",
            "RUNNER_TEMP": str(self.temp),
            **{name: job.expand(value) for name, value in step.get("env", {}).items()},
        }
        command = [step["shell"], "--noprofile", "--norc", "-eo", "pipefail", "-c", job.expand(step["run"])]
        done = subprocess.run(command, cwd=self.workspace, env=environment, capture_output=True, text=True)
        job.log += done.stdout + done.stderr
        job.failed |= done.returncode != 0
        return dict(line.split("=", 1) for line in output.read_text(encoding="utf-8").splitlines())

    def _use(self, job, step):
        given = {name: job.expand(value) for name, value in step["with"].items()}
        assert is_pinned(step["uses"]), f"an organisation's policy would refuse {step['uses']}"
        match step["uses"].partition("@")[0]:
            case "actions/setup-python":
                return {"python-path": str(self.python)}
            case "actions/cache/restore" if given.get("lookup-only"):
                return {"cache-hit": "true"} if given["key"] in self.cache else {}
            case "actions/cache/save" if not self.can_save:
                return {}  # with a warning, and no failure
            case "actions/cache/restore":
                return {
                    "cache-hit": self._restore(Path(given["path"]), given["key"], given.get("restore-keys"))
                }
            case "actions/cache/save" if job.event_name != "issues":
                saved = self.folder / "cache" / given["key"]
                self.cache[given["key"]] = shutil.copytree(given["path"], saved, symlinks=True)
                return {}
        raise AssertionError(f"a run on {job.event_name} cannot use {step['uses']}")

    def _restore(self, path, key, prefix):
        if self.warm and path.name == "install":
            (path / "venv/bin").mkdir(parents=True)
            (path / "venv/bin/issuekb").symlink_to(Path(sys.executable).with_name("issuekb"))
            return "true"
        if self.has_model and path.name == "models":
            path.symlink_to(os.environ["HF_HOME"])
            return "true"
        found = [each for each in self.cache if each == key or (prefix and each.startswith(prefix))]
        if found:
            shutil.copytree(self.cache[found[-1]], path, symlinks=True)
        return "true" if key in found else "false"
