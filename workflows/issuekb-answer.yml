# Answers each new issue, and each that a maintainer closes as a duplicate, from the database that issuekb-refresh.yml saves.
name: issuekb answer

on:
  issues:
    types: [opened, closed]
  workflow_dispatch:
    inputs:
      issue:
        description: The number of an issue whose comment to post, correct or remove
        required: true

permissions: {}

# One group an issue: in a shared group, a burst of issues would cancel each other's runs.
concurrency:
  group: issuekb-answer-${{ github.event.issue.number || inputs.issue }}

jobs:
  answer:
    name: Answer
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read # the config, the changelogs and the releases
      issues: write # the comment and the label
      pull-requests: read # the pull requests that close or mention issues
    steps:
      - name: Check out the config file
        uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          sparse-checkout: .github
          persist-credentials: false
      - uses: YOUR_ORG/issuekb@COMMIT
        with:
          mode: answer
          issue: ${{ inputs.issue }}
          dry-run: true # shows the comment in the job summary and posts nothing; set it to false to go live
          # judge-url: https://api.example.com/v1 # a language model that chooses among the candidates
          # judge-model: MODEL
          # judge-key: ${{ secrets.JUDGE_KEY }}
          # repositories: owner/other-provider # list them in issuekb-refresh.yml too
