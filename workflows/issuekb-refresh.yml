# Crawls what changed and saves the database to the Actions cache. Run it once by hand to begin.
name: issuekb refresh

on:
  schedule:
    - cron: "23 3,15 * * *"
    - cron: "23 9 * * 0" # the weekly full crawl
  workflow_dispatch:
    inputs:
      full:
        description: Read every issue again, and drop what was deleted, transferred or hidden
        type: boolean
        default: false

permissions: {}

concurrency:
  group: issuekb-refresh

jobs:
  refresh:
    name: Refresh
    runs-on: ubuntu-latest
    timeout-minutes: 90
    permissions:
      contents: read # the config and the changelog
      issues: read # the crawl
      pull-requests: read # the pull requests that closed issues
    steps:
      - uses: actions/checkout@v7 # for the config file
        with:
          sparse-checkout: .github
          persist-credentials: false
      - uses: YOUR_ORG/issuekb@v0.1.0
        with:
          mode: refresh
          full: ${{ inputs.full || github.event.schedule == '23 9 * * 0' }}
          # repositories: owner/other-provider # list them in issuekb-answer.yml too
