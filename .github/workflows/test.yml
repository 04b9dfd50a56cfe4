name: Test

on:
  push:
    branches-ignore: [history]
  pull_request:

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      # For its Python: the runner's own may be too new for the pinned libraries.
      - uses: ./.github/actions/install
      - run: bash .ci/run

  sample-site:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: ./.github/actions/install
      - run: vnrank build --sample --evaluate --summary "$GITHUB_STEP_SUMMARY"
      - run: vnrank check site
      - uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        with:
          name: sample-site
          path: site
          if-no-files-found: error
          retention-days: 14
