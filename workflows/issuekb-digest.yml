# Shows in the job summary which problems need an answer, and what the week's issues would have got.
# It posts nothing and notifies nobody.
name: issuekb digest

on:
  schedule:
    - cron: "23 6 * * 1" # Mondays
  workflow_dispatch:
    inputs:
      days:
        description: How many days to look back
        default: "7"
      threshold:
        description: The confidence that a link needs, if not the config's
      answer-threshold:
        description: The confidence that an answer needs. Give it too if you lower the other.

permissions: {}

concurrency:
  group: issuekb-digest

jobs:
  digest:
    name: Digest
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read # the config, the changelogs and the releases
      issues: read # what changed since the last refresh
      pull-requests: read # the pull requests that close or mention issues
    steps:
      - name: Check out the config file
        uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          sparse-checkout: .github
          persist-credentials: false
      - uses: YOUR_ORG/issuekb@COMMIT
        with:
          mode: digest
          days: ${{ inputs.days }}
          threshold: ${{ inputs.threshold }}
          answer-threshold: ${{ inputs.answer-threshold }}
