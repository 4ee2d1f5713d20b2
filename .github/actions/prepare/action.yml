name: prepare
description: Gives a job in the Debian container what the scripts cannot install themselves.

runs:
  using: composite
  steps:
    - shell: bash
      run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
    - uses: mamba-org/setup-micromamba@v3
      with:
        init-shell: none
