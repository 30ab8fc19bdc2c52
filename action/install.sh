#!/usr/bin/env bash
# Installs the action's own copy of issuekb, with the dependency versions that it was tested with.
set -Eeuo pipefail
source "${BASH_SOURCE[0]%/*}/python.sh"
trap 'echo "::error::Could not install issuekb. The log above has the cause; if it is the network, run the job again."' ERR

venv=$RUNNER_TEMP/issuekb/install/venv
"$PYTHON" -I -m venv "$venv"
install() {
  "$venv/bin/python" -I -m pip install --quiet --disable-pip-version-check \
    --constraint "$GITHUB_ACTION_PATH/constraints.txt" "$@"
}
# Constraints do not reach an isolated build, which would fetch the newest hatchling.
install hatchling
if [[ $EXTRAS == sentence-transformers ]]; then
  # PyPI's PyTorch for Linux brings gigabytes of CUDA, which no hosted runner can use. Its makers publish a
  # build without. Only that one package is taken from there, and pip keeps it in the next step.
  install --no-deps --index-url "${ISSUEKB_TORCH_INDEX:-https://download.pytorch.org/whl/cpu}" torch
fi
install --no-build-isolation "$GITHUB_ACTION_PATH${EXTRAS:+[$EXTRAS]}"
