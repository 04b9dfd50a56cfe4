# docs/publishing.md explains the set-up and each failure. tests/test_publishing.py rehearses it.
name: Publish

on:
  schedule:
    # VNDB makes its dump at about 08:00 UTC.
    - cron: "43 9 * * *"
    # This run stops after `plan` if the first one did its work.
    - cron: "43 17 * * *"
  workflow_dispatch:
    inputs:
      dump_url:
        description: Another dump's URL (records no history)
        type: string
      min_votes:
        description: Votes that a title needs (records no history)
        type: string
      min_common_votes:
        description: Common voters that a pair needs (records no history)
        type: string
      sample:
        description: Use the built-in sample (records no history)
        type: boolean
      build_only:
        description: Build and check without deploying
        type: boolean
      accept_vote_loss:
        description: Accept a dump that has lost over 10% of its votes
        type: boolean
      accept_dump:
        description: Accept that, a table that has emptied, and a date that looks wrong
        type: boolean

permissions: {}

concurrency:
  group: pages
  cancel-in-progress: false

# No checkout keeps the token. git takes it from GITHUB_TOKEN, in just the steps that are given it.
env:
  GIT_CONFIG_COUNT: "1"
  GIT_CONFIG_KEY_0: credential.${{ github.server_url }}.helper
  GIT_CONFIG_VALUE_0: '!f() { echo username=x-access-token; echo "password=$GITHUB_TOKEN"; }; f'

# A numbered runner is retired in time, and a fork may outlive it. The install action brings its own Python.
jobs:
  plan:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: read
      pages: read
    outputs:
      url: ${{ steps.pages.outputs.base_url }}
      due: ${{ steps.plan.outputs.due }}
      packages: ${{ steps.plan.outputs.packages }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
          # git then fetches the names of the history's files without their content.
          filter: blob:none
      - id: pages
        if: ${{ !inputs.build_only }}
        uses: actions/configure-pages@45bfe0192ca1faeb007ade9deae92b16b8254a0d # v6.0.0
      - uses: ./.github/actions/install
      - id: plan
        run: vnrank workflow plan "$SITE_URL"
        env:
          GITHUB_TOKEN: ${{ github.token }}
          SITE_URL: ${{ steps.pages.outputs.base_url }}

  build:
    needs: plan
    if: ${{ needs.plan.outputs.due == 'true' }}
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      contents: read
    outputs:
      site: ${{ steps.site.outputs.artifact_id }}
    # vnrank reads its options from these. An empty one is unset.
    env:
      VNRANK_DUMP: ${{ inputs.dump_url }}
      VNRANK_MIN_VOTES: ${{ inputs.min_votes }}
      VNRANK_MIN_COMMON_VOTES: ${{ inputs.min_common_votes }}
      VNRANK_SAMPLE: ${{ inputs.sample }}
      VNRANK_ACCEPT_VOTE_LOSS: ${{ inputs.accept_vote_loss }}
      VNRANK_ACCEPT_DUMP: ${{ inputs.accept_dump }}
      VNRANK_NO_RECORD: ${{ inputs.dump_url != '' || inputs.min_votes != '' || inputs.min_common_votes != '' }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: ./.github/actions/install
        with:
          packages: ${{ needs.plan.outputs.packages }}
      - run: vnrank history pull history
        env:
          GITHUB_TOKEN: ${{ github.token }}
      - run: vnrank build --history history --evaluate --summary "$GITHUB_STEP_SUMMARY"
        env:
          VNRANK_BASE_URL: ${{ needs.plan.outputs.url }}
      - run: vnrank check site
      - run: vnrank workflow new-days history new-days
        env:
          GITHUB_TOKEN: ${{ github.token }}
      - id: site
        uses: actions/upload-pages-artifact@fc324d3547104276b827a68afc52ff2a11cc49c9 # v5.0.0
        with:
          path: site
      - uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        with:
          name: new-days
          path: new-days
          if-no-files-found: error
          retention-days: 1
      - uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        with:
          name: record
          path: site/data/build.json
          if-no-files-found: error
          retention-days: 1

  record:
    needs: build
    # A trial of changed code must not enter the history.
    if: ${{ !inputs.build_only && (github.event_name == 'schedule' || github.ref_name == github.event.repository.default_branch) }}
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
          filter: blob:none
      # The only job that may push runs as little of others' code as it can: vnrank is not even built.
      - uses: ./.github/actions/install
        with:
          packages: click msgspec
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: new-days
          path: new-days
      # `retry` needs a commit that Pages has not seen, also when the day is already there.
      - run: python -m vnrank history push new-days --always-commit
        env:
          GITHUB_TOKEN: ${{ github.token }}
          PYTHONPATH: generator

  deploy:
    needs: [plan, record]
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ needs.plan.outputs.url }}
    outputs:
      outcome: ${{ steps.deployment.outcome }}
    steps:
      - id: deployment
        continue-on-error: true
        uses: actions/deploy-pages@cd2ce8fcbc39b97be8ca5fce6e763baed58fa128 # v5.0.0

  # Pages can report a deploy as done and go on serving the old site.
  confirm:
    needs: [plan, deploy]
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read
    outputs:
      outcome: ${{ steps.live.outcome }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: ./.github/actions/install
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: record
          path: record
      - id: live
        if: ${{ needs.deploy.outputs.outcome == 'success' }}
        continue-on-error: true
        run: vnrank check-live "$SITE_URL" record/build.json
        env:
          SITE_URL: ${{ needs.plan.outputs.url }}

  # Pages knows a deploy by its commit, and may refuse or ignore one that it has seen, above all after a timeout.
  # deploy-pages can only send the run's commit, which is the same every day, so this job sends the history's last.
  retry:
    needs: [plan, build, confirm]
    if: ${{ needs.confirm.outputs.outcome != 'success' }}
    runs-on: ubuntu-latest
    timeout-minutes: 40
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ needs.plan.outputs.url }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: ./.github/actions/install
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: record
          path: record
      - id: fresh
        continue-on-error: true
        run: vnrank workflow redeploy "$ARTIFACT_ID"
        env:
          GITHUB_TOKEN: ${{ github.token }}
          ARTIFACT_ID: ${{ needs.build.outputs.site }}
      # GitHub does not promise to take another branch's commit. If it will not, the retry is an ordinary one.
      - if: ${{ steps.fresh.outcome == 'failure' }}
        uses: actions/deploy-pages@cd2ce8fcbc39b97be8ca5fce6e763baed58fa128 # v5.0.0
      # Ten minutes for the deploy, and twelve for the caches.
      - run: vnrank check-live "$SITE_URL" record/build.json
        env:
          VNRANK_WAIT: "1320"
          SITE_URL: ${{ needs.plan.outputs.url }}
