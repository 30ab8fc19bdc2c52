#!/usr/bin/env bash
# Refuses bad inputs before anything is installed, and names the cache entries.
set -euo pipefail
source "${BASH_SOURCE[0]%/*}/python.sh"

fail() {
  echo "::error::$1"
  exit 1
}

[[ $MODE =~ ^(answer|refresh|faq|digest)$ ]] || fail "The input 'mode' must be answer, refresh, faq or digest."
[[ $EXTRAS =~ ^(sentence-transformers)?$ ]] || fail "The input 'extras' must be sentence-transformers, or empty."
# A misspelt "true" must not post for real.
[[ $DRY_RUN =~ ^(true|false)?$ ]] || fail "The input 'dry-run' must be true or false."
[[ $FULL =~ ^(true|false)?$ ]] || fail "The input 'full' must be true or false."

if [[ $MODE == refresh && -n ${DEFAULT_BRANCH:-} && $GITHUB_REF != "refs/heads/$DEFAULT_BRANCH" ]]; then
  echo "::warning::This refresh is not on the default branch, so new issues will not see what it saves. Run it there."
fi

# hashFiles() sees only the workspace, and a tag can move, so the key is made from the action's own files.
digests=$(
  "$PYTHON" -I - <<'PYTHON'
import hashlib, os, platform, re, sys
from pathlib import Path

root = Path(os.environ["GITHUB_ACTION_PATH"])
install = hashlib.sha256(f"{sys.executable} {sys.version} {platform.libc_ver()} {os.environ['EXTRAS']}".encode())
files = [root / name for name in ("constraints.txt", "pyproject.toml", "action/install.sh")]
for path in [*files, *sorted((root / "bot").rglob("*"))]:
    if path.is_file() and path.suffix != ".pyc":
        install.update(path.read_bytes())

# The lines that say which model it is: the default with its revision and files, and the config's choice.
model = hashlib.sha256()
sources = [root / "bot/issuekb/config/settings.py", root / "bot/issuekb/index/encoders.py"]
for path in sources:
    model.update(b"".join(re.findall(rb"(?m)^(?:DEFAULT_MODEL|_REVISION|_FILES) = .*", path.read_bytes())))
for config in map(Path, [os.environ["CONFIG"], ".github/issuekb.toml", "issuekb.toml"]):
    if config.is_file():
        model.update(b"".join(re.findall(rb"(?m)^[ \t]*model\b.*", config.read_bytes())))
print(install.hexdigest()[:20], model.hexdigest()[:20])
PYTHON
)
{
  echo "install-key=issuekb-install-$RUNNER_OS-$RUNNER_ARCH-${digests% *}"
  echo "model-key=issuekb-model-${digests#* }"
  echo "database-key=issuekb-database-$GITHUB_RUN_ID-$GITHUB_RUN_ATTEMPT"
} >>"$GITHUB_OUTPUT"
