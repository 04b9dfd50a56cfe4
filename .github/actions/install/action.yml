name: Install vnrank
description: Installs the checked-out vnrank, at the pinned versions, and puts it on the PATH.
inputs:
  arguments:
    description: What to give `pip install`.
    default: .
runs:
  using: composite
  steps:
    - uses: astral-sh/setup-uv@20cfd1bf945f4377ade1205e4dbc17946fc9a30d # v10.0.1
      with:
        version: "0.14.0"
        python-version: "3.12"
        activate-environment: true
    - shell: bash
      env:
        ARGUMENTS: ${{ inputs.arguments }}
      run: set -f; uv pip install --constraint constraints.txt $ARGUMENTS
