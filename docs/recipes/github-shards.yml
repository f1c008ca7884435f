# Save as .github/workflows/ranksum.yml. In both jobs, name the repository on GitHub that holds your copy of Ranksum.
name: Ranksum
on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  shard:
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false # a red shard must not cancel the others
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v6
      - uses: YOUR_ORGANISATION/ranksum@main
        with:
          shard: ${{ matrix.shard }}/${{ strategy.job-total }}

  ranksum:
    needs: shard
    if: always() # GitHub counts a required check that is skipped as passed
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: YOUR_ORGANISATION/ranksum@main
        with:
          shard: join
