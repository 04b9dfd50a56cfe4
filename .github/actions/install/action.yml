name: Install vnrank
description: Installs Python and the checked-out vnrank, at the pinned versions, and puts them on the PATH.
inputs:
  packages:
    description: What to give `pip install`.
    default: .
runs:
  using: composite
  steps:
    # uv's Python runs on any Ubuntu. That of setup-python is built for each, and old versions get no new builds.
    - uses: astral-sh/setup-uv@20cfd1bf945f4377ade1205e4dbc17946fc9a30d # v10.0.1
      with:
        # The newest uv whose checksum this commit of the action holds, so the one pin fixes both.
        version: latest-known
        python-version: "3.12"
        activate-environment: true
        # A cache would let one job choose the code that another, with more rights, runs.
        enable-cache: false
    - shell: bash
      env:
        PACKAGES: ${{ inputs.packages }}
      run: set -f; uv pip install --constraints constraints.txt --build-constraints constraints.txt $PACKAGES
