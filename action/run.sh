#!/usr/bin/env bash
# Turns the action's inputs into one issuekb command. An issue's text reaches it only through the payload file.
set -euo pipefail
source "${BASH_SOURCE[0]%/*}/python.sh"

export HF_HOME=$RUNNER_TEMP/issuekb/models
if [[ -n $GIVEN_HF_TOKEN ]]; then export HF_TOKEN=$GIVEN_HF_TOKEN; fi
# An empty input leaves alone what the job has set itself.
for name in JUDGE_URL JUDGE_MODEL JUDGE_KEY JUDGE_PRIVATE; do
  if [[ -n ${!name} ]]; then export "ISSUEKB_$name=${!name}"; fi
done
export ISSUEKB_DB=$RUNNER_TEMP/issuekb/data/issuekb.db
issuekb=("$RUNNER_TEMP/issuekb/install/venv/bin/issuekb" ${CONFIG:+"--config=$CONFIG"})
read -ra repositories <<<"$GITHUB_REPOSITORY ${REPOSITORIES//[$',\r\n']/ }"

# issuekb annotates its own failures, but not wrong usage or a crash, which can have the same status.
run() {
  local status=0 log=$RUNNER_TEMP/issuekb/log
  "${issuekb[@]}" "$@" 2>&1 | tee "$log" || status=$?
  if ((status == 2)); then
    echo "::error::issuekb refused an input of the action. The line above names it."
  elif ((status)) && ! grep -q '^::error::' "$log"; then
    echo "::error::issuekb stopped with status $status. Run the job again, and report it if it stops again."
  fi
  return "$status"
}

require_database() {
  if [[ ! -f $ISSUEKB_DB ]]; then
    echo "::error::There is no saved database to make the $1 from. Run the refresh workflow first."
    exit 1
  fi
}

thresholds=(${THRESHOLD:+"--threshold=$THRESHOLD"} ${ANSWER_THRESHOLD:+"--answer-threshold=$ANSWER_THRESHOLD"})

case $MODE in
answer)
  options=(--post "${repositories[@]/#/--consult=}" "${thresholds[@]}")
  if [[ $DRY_RUN == true ]]; then options+=(--dry-run); fi
  if [[ -n $ISSUE ]]; then
    run triage "${options[@]}" "--repo=$GITHUB_REPOSITORY" -- "$ISSUE"
  else
    run triage "${options[@]}" "--event=$GITHUB_EVENT_PATH"
  fi
  ;;
refresh)
  options=(${MAX_MINUTES:+"--max-minutes=$MAX_MINUTES"})
  if [[ $FULL == true ]]; then options+=(--full); fi
  synced=0
  run sync "${options[@]}" "--cached-in=$GITHUB_REPOSITORY" -- "${repositories[@]}" || synced=$?
  # Saving a file that cannot be opened would keep it the newest for ever.
  if [[ -f $ISSUEKB_DB ]] && held=$("${issuekb[@]}" status); then
    echo "save-database=true" >>"$GITHUB_OUTPUT"
    printf '### issuekb\n\n```\n%s\n```\n' "$held" >>"$GITHUB_STEP_SUMMARY"
  fi
  if [[ -n $JUDGE_LIMIT ]] && ((synced == 0)); then
    # It gets the time that is left: a job that times out saves nothing.
    left=${MAX_MINUTES:+$("$PYTHON" -I -c 'import sys; print(max(0, float(sys.argv[1]) - int(sys.argv[2]) / 60))' "$MAX_MINUTES" "$SECONDS")}
    run judge "--repo=$GITHUB_REPOSITORY" "--limit=$JUDGE_LIMIT" ${left:+"--max-minutes=$left"}
  fi
  exit "$synced"
  ;;
faq)
  require_database FAQ
  run faq "--out=$FAQ_FOLDER" "${repositories[@]/#/--repo=}"
  ;;
digest)
  require_database digest
  # Issues opened since the last refresh would otherwise be in neither this digest nor the next.
  run sync --max-minutes=10 -- "$GITHUB_REPOSITORY"
  page=$RUNNER_TEMP/issuekb/digest.md
  run digest "--repo=$GITHUB_REPOSITORY" "--days=${DAYS:-7}" "${thresholds[@]}" "--out=$page"
  cat "$page" >>"$GITHUB_STEP_SUMMARY"
  ;;
esac
