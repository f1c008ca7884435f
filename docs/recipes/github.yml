# Save as .github/workflows/ranksum.yml. Then set RANKSUM_REPOSITORY below.
name: Ranksum
on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

env:
  # The git URL of Ranksum. Write it here: a pull request from a fork gets no variables or secrets of the repository.
  RANKSUM_REPOSITORY: https://example.org/ranksum.git

jobs:
  ranksum:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # --against and the confirmation of a slowdown check out older commits
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      - name: Install MPI and Ranksum
        run: |
          sudo apt-get update && sudo apt-get install -y openmpi-bin libopenmpi-dev valgrind
          git clone --depth 1 "$RANKSUM_REPOSITORY" "$RUNNER_TEMP/ranksum"
          echo "$RUNNER_TEMP/ranksum" >>"$GITHUB_PATH"
      - uses: actions/cache/restore@v5
        with:
          path: ${{ runner.temp }}/history
          key: ranksum-${{ github.run_id }}
          restore-keys: ranksum-
      - name: Judge against the base of the change
        env:
          # A pull request is checked out as a merge, whose first parent is its target.
          BASE: ${{ github.event_name == 'pull_request' && 'HEAD^' || github.event.before }}
        run: |
          # A push answers for all commits since the last one that passed.
          PASSED=$(cat "$RUNNER_TEMP/history/passed" 2>/dev/null || true)
          if [ "$GITHUB_EVENT_NAME" = push ] && git merge-base --is-ancestor "$PASSED" HEAD^ 2>/dev/null; then BASE=$PASSED; fi
          case $BASE in
            *[!0]*) git cat-file -e "$BASE" || git fetch origin "$BASE" ;; # after a forced push, no branch has it
            *) BASE= ;; # a branch's first push has no base
          esac
          ranksum run ${BASE:+--against "$BASE"} --fail-on skipped --history "$RUNNER_TEMP/history"
      - name: Note the commit that passed
        if: github.event_name == 'push'
        run: mkdir -p "$RUNNER_TEMP/history" && git rev-parse HEAD >"$RUNNER_TEMP/history/passed"
      - uses: actions/cache/save@v5
        if: always() && github.event_name == 'push'
        with:
          path: ${{ runner.temp }}/history
          key: ranksum-${{ github.run_id }}
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: ranksum-report
          path: reports/latest
