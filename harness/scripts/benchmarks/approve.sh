# shellcheck shell=bash
# Approving one case of 190,000 metrics in a 256 MB heap, against the run that measured them.

mkdir -p scenarios/large
cat >scenarios/large/large.scenario.yaml <<'YAML'
command: cat counts.txt
repetitions: 1
collect:
  - {format: regex, pattern: '(?<region>\S+) (?<measure>\w+) = (?<value>\d+)', kind: exact}
YAML

# measure CALLS: a run in which every region has that many calls and more. It gets a heap of 1 GB.
measure() {
  awk -v calls="$1" 'BEGIN { for (i = 0; i < 190000; i++) printf "solver::stage_%06d calls = %d\n", i, calls + i }' \
    >scenarios/large/counts.txt
  RANKSUM_JAVA_OPTS=-Xmx1g "${home:?}/ranksum" run || [ $? -eq 1 ]
}

measure 100 >/dev/null
ranksum approve --reason first >/dev/null
cp -r baselines first
# The hardest approval: it holds the results, the old baseline and the new one.
race "rm -r baselines; cp -r first baselines; measure 200" "ranksum approve --reason again"
ratio "Approving 190,000 changed metrics, against the run that measured them" 1 0 1
