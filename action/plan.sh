#!/usr/bin/env bash
# Refuses bad inputs before anything is installed, and names the cache entries.
set -euo pipefail

fail() {
  echo "::error::$1"
  exit 1
}

[[ $MODE =~ ^(answer|refresh|faq)$ ]] || fail "The input 'mode' must be answer, refresh or faq."
[[ $EXTRAS =~ ^(sentence-transformers)?$ ]] || fail "The input 'extras' must be sentence-transformers, or empty."
# A misspelt "true" must not post for real.
[[ $DRY_RUN =~ ^(true|false)?$ ]] || fail "The input 'dry-run' must be true or false."
[[ $FULL =~ ^(true|false)?$ ]] || fail "The input 'full' must be true or false."

# hashFiles() sees only the workspace, and a tag can move, so the key is made from the action's own files.
digest=$(
  "$PYTHON" -I - <<'PYTHON'
import hashlib, os, re, sys
from pathlib import Path

root = Path(os.environ["GITHUB_ACTION_PATH"])
digest = hashlib.sha256(f"{sys.executable} {sys.version} {os.environ['EXTRAS']}".encode())
for path in [root / "constraints.txt", root / "pyproject.toml", *sorted((root / "bot").rglob("*"))]:
    if path.is_file() and path.suffix != ".pyc":
        digest.update(path.read_bytes())
for config in map(Path, [os.environ["CONFIG"], ".github/issuekb.toml", "issuekb.toml"]):
    if config.is_file():
        digest.update(b"".join(re.findall(rb"(?m)^[ \t]*model\b.*", config.read_bytes())))
print(digest.hexdigest()[:20])
PYTHON
)
{
  echo "install-key=issuekb-install-$RUNNER_OS-$RUNNER_ARCH-$digest"
  echo "database-key=issuekb-database-$GITHUB_RUN_ID-$GITHUB_RUN_ATTEMPT"
} >>"$GITHUB_OUTPUT"
