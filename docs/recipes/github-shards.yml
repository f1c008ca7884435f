# Save as .github/workflows/ranksum.yml. The variable RANKSUM_REPOSITORY is the git URL of Ranksum.
name: Ranksum
on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

env:
  REPOSITORY: ${{ vars.RANKSUM_REPOSITORY }}

jobs:
  shard:
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false # a red shard must not cancel the others
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # --against and the confirmation of a slowdown check out older commits
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
      - name: Install MPI and Ranksum
        run: |
          sudo apt-get update && sudo apt-get install -y openmpi-bin libopenmpi-dev valgrind
          git clone --depth 1 "$REPOSITORY" "$RUNNER_TEMP/ranksum"
          echo "$RUNNER_TEMP/ranksum" >>"$GITHUB_PATH"
      - name: Judge this shard against the base of the change
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
          # A pull request is checked out as a merge, whose first parent is its target.
          BASE: ${{ github.event_name == 'pull_request' && 'HEAD^' || github.event.before }}
        run: |
          case $BASE in
            *[!0]*) git cat-file -e "$BASE" || git fetch origin "$BASE" ;; # after a forced push, no branch has it
            *) BASE= ;; # a branch's first push has no base
          esac
          unset GITHUB_STEP_SUMMARY # the joined report gives the one summary
          ranksum run ${BASE:+--against "$BASE"} --fail-on skipped --shard "$SHARD"
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: ranksum-shard-${{ matrix.shard }}
          path: reports/latest
          overwrite: true # for a job that is run again

  ranksum:
    needs: shard
    if: always() # GitHub counts a required check that is skipped as passed
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
      - name: Install Ranksum
        run: |
          git clone --depth 1 "$REPOSITORY" "$RUNNER_TEMP/ranksum"
          echo "$RUNNER_TEMP/ranksum" >>"$GITHUB_PATH"
      - uses: actions/download-artifact@v4
        with:
          pattern: ranksum-shard-*
          path: reports/shards
      - uses: actions/cache/restore@v4
        with:
          path: ${{ runner.temp }}/history
          key: ranksum-${{ github.run_id }}
          restore-keys: ranksum-
      - name: Join the shards
        run: ranksum report reports/shards --history "$RUNNER_TEMP/history"
      - uses: actions/cache/save@v4
        if: always() && github.event_name == 'push'
        with:
          path: ${{ runner.temp }}/history
          key: ranksum-${{ github.run_id }}
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: ranksum-report
          path: reports/latest
          overwrite: true
