# docs/publishing.md explains the set-up and each failure. tests/test_publishing.py rehearses the `run` steps.
name: Publish

on:
  schedule:
    # VNDB makes its dump at about 08:00 UTC.
    - cron: "43 9 * * *"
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

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    permissions:
      contents: read
      pages: read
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
      - id: pages
        if: ${{ !inputs.build_only }}
        uses: actions/configure-pages@45bfe0192ca1faeb007ade9deae92b16b8254a0d # v6.0.0
      - uses: ./.github/actions/install
        with:
          arguments: .[word2vec]
      - run: vnrank history pull history
      - run: vnrank build --history history --evaluate --summary "$GITHUB_STEP_SUMMARY"
        env:
          VNRANK_BASE_URL: ${{ steps.pages.outputs.base_url }}
      - run: vnrank check site
      - uses: actions/upload-pages-artifact@fc324d3547104276b827a68afc52ff2a11cc49c9 # v5.0.0
        with:
          path: site
      - uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        with:
          name: history
          path: history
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
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
      # The only job that may write runs as little of others' code as it can.
      - uses: ./.github/actions/install
        with:
          arguments: --no-deps . click msgspec
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: history
          path: history
      - run: vnrank history push history

  deploy:
    needs: record
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    outputs:
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@cd2ce8fcbc39b97be8ca5fce6e763baed58fa128 # v5.0.0

  # Pages can report a deploy as done and go on serving the old site.
  confirm:
    needs: deploy
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
      - uses: ./.github/actions/install
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: record
          path: record
      - run: vnrank check-live "$SITE_URL" record/build.json
        env:
          SITE_URL: ${{ needs.deploy.outputs.url }}
