# Four machines parse, and one decides. All have to check out to the same path, as hosted runners do.
name: tensorlift
on: pull_request

env:
  # A wheel of tensorlift, and the PyTorch to check against.
  PACKAGES: ${{ vars.TENSORLIFT_WHEEL }} torch

jobs:
  parse:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - run: xargs pip install <<< "$PACKAGES"
      - run: tensorlift check --shard ${{ matrix.shard }}/4 --evidence "$RUNNER_TEMP/evidence"
      - uses: actions/upload-artifact@v4
        with:
          name: evidence-${{ matrix.shard }}
          path: ${{ runner.temp }}/evidence

  decide:
    needs: parse
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: xargs pip install <<< "$PACKAGES"
      - uses: actions/download-artifact@v4
        with:
          pattern: evidence-*
          merge-multiple: true
          path: ${{ runner.temp }}/evidence
      - run: tensorlift check --merge "$RUNNER_TEMP/evidence" --format=github
