name: gridlaw
description: Checks a block-placement puzzle engine against the rules.

inputs:
  engine:
    description: An adapter file, a shared library or a command line.
    required: true
  command:
    description: check or fuzz.
    default: check
  flags:
    description: Further flags, one to a line, each as --flag or --flag=value.
    default: ""
  working-directory:
    description: Where to run.
    default: "."
  gridlaw:
    description: An installed gridlaw command. Without it, the action builds its own once, and caches it.
    default: ""

outputs:
  exit-code:
    description: 0 for nothing found, 1 for findings, 2 for bad usage, 3 for not checked.
    value: ${{ steps.run.outputs.exit-code }}

runs:
  using: composite
  steps:
    - id: build
      if: inputs.gridlaw == ''
      shell: bash
      env:
        INPUT_COMMAND: ${{ inputs.command }}
      run: '"$GITHUB_ACTION_PATH/scripts/action" name-build'
    - if: inputs.gridlaw == ''
      uses: actions/cache/restore@v5
      with:
        key: ${{ steps.build.outputs.name }}
        path: ${{ runner.temp }}/${{ steps.build.outputs.name }}
    # Inputs reach the script through its environment, so no shell ever parses them.
    - id: run
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        BUILD_NAME: ${{ steps.build.outputs.name }}
        INPUT_ENGINE: ${{ inputs.engine }}
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_FLAGS: ${{ inputs.flags }}
        INPUT_GRIDLAW: ${{ inputs.gridlaw }}
      run: '"$GITHUB_ACTION_PATH/scripts/action" run'
    # actions/cache alone would save nothing after a finding has failed the job.
    - if: always() && steps.run.outputs.built == 'true'
      uses: actions/cache/save@v5
      with:
        key: ${{ steps.build.outputs.name }}
        path: ${{ runner.temp }}/${{ steps.build.outputs.name }}
