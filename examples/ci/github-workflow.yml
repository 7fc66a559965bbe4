# Save as .github/workflows/tensorlift.yml, with `uses:` naming tensorlift's repository and a tag.
name: tensorlift
on: pull_request

jobs:
  legacy-api:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: ./
        with:
          since: origin/${{ github.base_ref }}
