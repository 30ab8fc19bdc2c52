#!/usr/bin/env bash
# Installs the action's own copy of issuekb, with the dependency versions that it was tested with.
set -Eeuo pipefail
trap 'echo "::error::Could not install issuekb. The log above has the cause; if it is the network, run the job again."' ERR

venv=$RUNNER_TEMP/issuekb/install/venv
"$PYTHON" -I -m venv "$venv"
install() {
  "$venv/bin/python" -I -m pip install --quiet --disable-pip-version-check \
    --constraint "$GITHUB_ACTION_PATH/constraints.txt" "$@"
}
# Constraints do not reach an isolated build, which would fetch the newest hatchling.
install hatchling
install --no-build-isolation "$GITHUB_ACTION_PATH${EXTRAS:+[$EXTRAS]}"
