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
      contents: read # the config, the changelogs and the releases
      issues: read # the crawl
      pull-requests: read # the pull requests that close or mention issues
    steps:
      - name: Check out the config file
        uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          sparse-checkout: .github
          persist-credentials: false
      - uses: YOUR_ORG/issuekb@COMMIT
        with:
          mode: refresh
          full: ${{ inputs.full || github.event.schedule == '23 9 * * 0' }}
          # hf-token: ${{ secrets.HF_TOKEN }} # if Hugging Face refuses the model with HTTP 429
          # repositories: owner/other-provider # list them in issuekb-answer.yml too
