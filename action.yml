name: tensorlift
description: Annotate uses of legacy tensor APIs in C++ and CUDA code, and fail on them.

inputs:
  paths:
    description: The files and folders to check, one to a line.
    default: .
  baseline:
    description: A baseline of accepted uses.
    default: ""
  since:
    description: Report only the lines changed since this git revision.
    default: ""
  torch:
    description: A Python interpreter or libtorch folder. By default, the PyTorch that the action installs.
    default: ""
  sarif:
    description: Write SARIF to this file, in place of annotations.
    default: ""

runs:
  using: composite
  steps:
    - uses: mamba-org/setup-micromamba@v2
      with:
        init-shell: none
    - uses: actions/cache@v4
      with:
        path: |
          ~/.cache/ccache
          ~/.cache/tensorlift
        key: tensorlift-${{ runner.os }}-${{ github.run_id }}
        restore-keys: tensorlift-${{ runner.os }}-
    # Inputs arrive through the environment, so that none is ever read as shell code.
    - shell: bash
      env:
        PATHS: ${{ inputs.paths }}
        BASELINE: ${{ inputs.baseline }}
        SINCE: ${{ inputs.since }}
        TORCH: ${{ inputs.torch }}
        SARIF: ${{ inputs.sarif }}
      run: |
        mapfile -t given < <(grep . <<< "$PATHS")
        check=("$GITHUB_ACTION_PATH/dev" run check "${given[@]}" ${BASELINE:+"--baseline=$BASELINE"}
               ${SINCE:+"--since=$SINCE"} ${TORCH:+"--torch=$TORCH"})
        if [ -n "$SARIF" ]; then
          "${check[@]}" --format=sarif > "$SARIF"
        else
          "${check[@]}" --format=github
        fi
