name: issuekb
description: Answers a new issue with the known workaround, the release that fixed it, and related issues.
branding:
  icon: book-open
  color: purple

inputs:
  mode:
    description: >-
      `answer` comments on an issue, `refresh` crawls and saves the database, `faq` writes the site, and `digest`
      shows in the job summary which problems need an answer, and what the week's issues would have got.
    default: answer
  token:
    description: The token that reads issues and posts the comment.
    default: ${{ github.token }}
  config:
    description: The config file. By default .github/issuekb.toml, if it is checked out.
    default: ""
  repositories:
    description: Further repositories (owner/name, separated by spaces or commas) to search for the same error.
    default: ""
  extras:
    description: Set to `sentence-transformers` if the config names a model of your own.
    default: ""
  hf-token:
    description: A Hugging Face token for downloading the model. By default HF_TOKEN, if the job has set it.
    default: ""
  dry-run:
    description: "answer: show the comment in the job summary, and write nothing to the issue."
    default: "false"
  threshold:
    description: "answer, digest: the confidence, from 0 to 1, that a link needs. By default the config's."
    default: ""
  answer-threshold:
    description: "answer, digest: the confidence, from 0 to 1, that quoting an answer needs. By default the config's."
    default: ""
  issue:
    description: "answer: an issue's number. By default the issue of the event."
    default: ""
  full:
    description: "refresh: read every issue again, and drop what was deleted, transferred or hidden."
    default: "false"
  max-minutes:
    description: "refresh: stop after about this long, the judge's work included. The next run continues."
    default: "60"
  faq-folder:
    description: "faq: where to write the site."
    default: _site
  days:
    description: "digest: how many days to look back."
    default: "7"
  judge-url:
    description: The address of an OpenAI-compatible chat endpoint. Issues' text is sent there. By default there is no judge.
    default: ""
  judge-model:
    description: The judge's model.
    default: ""
  judge-key:
    description: The judge's API key. Take it from a secret.
    default: ""
  judge-private:
    description: The private repositories (owner/name, separated by spaces or commas) that the judge may read.
    default: ""
  judge-limit:
    description: "refresh: the most requests to spend on the judge's verdicts for groups and the FAQ. By default none."
    default: ""

outputs:
  result:
    description: One of created, updated, unchanged, removed, suggested (a dry run), silent and skipped.
    value: ${{ steps.run.outputs.result }}
  level:
    description: One of answer, links and silence.
    value: ${{ steps.run.outputs.level }}
  matches:
    description: A JSON list of the matches shown, each with repository, number, confidence, tier and evidence.
    value: ${{ steps.run.outputs.matches }}
  comment-url:
    description: The comment's address, if there is one.
    value: ${{ steps.run.outputs.comment-url }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
      with:
        python-version: "3.11"
        update-environment: false

    - id: plan
      name: Check the inputs
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/plan.sh"
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        MODE: ${{ inputs.mode }}
        CONFIG: ${{ inputs.config }}
        EXTRAS: ${{ inputs.extras }}
        DRY_RUN: ${{ inputs.dry-run }}
        FULL: ${{ inputs.full }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}

    - id: restore-install
      name: Restore the install
      uses: actions/cache/restore@55cc8345863c7cc4c66a329aec7e433d2d1c52a9 # v6.1.0
      with:
        path: ${{ runner.temp }}/issuekb/install
        key: ${{ steps.plan.outputs.install-key }}

    - name: Install issuekb
      if: steps.restore-install.outputs.cache-hit != 'true'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/install.sh"
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        EXTRAS: ${{ inputs.extras }}

    - name: Save the install
      if: inputs.mode == 'refresh' && steps.restore-install.outputs.cache-hit != 'true'
      uses: actions/cache/save@55cc8345863c7cc4c66a329aec7e433d2d1c52a9 # v6.1.0
      with:
        path: ${{ runner.temp }}/issuekb/install
        key: ${{ steps.plan.outputs.install-key }}

    # Apart from the install, so that a new issuekb or Python downloads nothing from Hugging Face.
    - id: restore-model
      name: Restore the model
      uses: actions/cache/restore@55cc8345863c7cc4c66a329aec7e433d2d1c52a9 # v6.1.0
      with:
        path: ${{ runner.temp }}/issuekb/models
        key: ${{ steps.plan.outputs.model-key }}

    # A cache entry cannot be changed, so each refresh saves a new one and the prefix finds the newest.
    - name: Restore the database
      uses: actions/cache/restore@55cc8345863c7cc4c66a329aec7e433d2d1c52a9 # v6.1.0
      with:
        path: ${{ runner.temp }}/issuekb/data
        key: ${{ steps.plan.outputs.database-key }}
        restore-keys: issuekb-database-

    - id: run
      name: Run issuekb
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/run.sh"
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        GITHUB_TOKEN: ${{ inputs.token }}
        GIVEN_HF_TOKEN: ${{ inputs.hf-token }}
        MODE: ${{ inputs.mode }}
        CONFIG: ${{ inputs.config }}
        REPOSITORIES: ${{ inputs.repositories }}
        DRY_RUN: ${{ inputs.dry-run }}
        THRESHOLD: ${{ inputs.threshold }}
        ANSWER_THRESHOLD: ${{ inputs.answer-threshold }}
        ISSUE: ${{ inputs.issue }}
        FULL: ${{ inputs.full }}
        MAX_MINUTES: ${{ inputs.max-minutes }}
        FAQ_FOLDER: ${{ inputs.faq-folder }}
        DAYS: ${{ inputs.days }}
        JUDGE_URL: ${{ inputs.judge-url }}
        JUDGE_MODEL: ${{ inputs.judge-model }}
        JUDGE_KEY: ${{ inputs.judge-key }}
        JUDGE_PRIVATE: ${{ inputs.judge-private }}
        JUDGE_LIMIT: ${{ inputs.judge-limit }}

    # Runs that an issue started may not save. A refresh that failed half-way still keeps what it has.
    - name: Save the database
      if: ${{ !cancelled() && steps.run.outputs.save-database == 'true' }}
      uses: actions/cache/save@55cc8345863c7cc4c66a329aec7e433d2d1c52a9 # v6.1.0
      with:
        path: ${{ runner.temp }}/issuekb/data
        key: ${{ steps.plan.outputs.database-key }}

    # Saving turns every failure into a warning, so only a lookup tells.
    - id: saved
      name: Look for the saved database
      if: ${{ !cancelled() && steps.run.outputs.save-database == 'true' }}
      uses: actions/cache/restore@55cc8345863c7cc4c66a329aec7e433d2d1c52a9 # v6.1.0
      with:
        path: ${{ runner.temp }}/issuekb/data
        key: ${{ steps.plan.outputs.database-key }}
        lookup-only: true

    - name: Fail if it was not saved
      if: ${{ !cancelled() && steps.run.outputs.save-database == 'true' && steps.saved.outputs.cache-hit != 'true' }}
      shell: bash
      run: |
        echo "::error::The database was not saved to the cache, so this refresh is lost. The warning above has the cause. Run it on a schedule or by hand, and check the room under Actions > Caches."
        exit 1

    # Only after a success, since an entry that holds half a download could never be replaced.
    - name: Save the model
      if: inputs.mode == 'refresh' && steps.restore-model.outputs.cache-hit != 'true'
      uses: actions/cache/save@55cc8345863c7cc4c66a329aec7e433d2d1c52a9 # v6.1.0
      with:
        path: ${{ runner.temp }}/issuekb/models
        key: ${{ steps.plan.outputs.model-key }}
