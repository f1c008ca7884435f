# shellcheck shell=bash
# What Ranksum costs for each case: trivial cases against a shell loop that launches the same commands.

make_project() {
  mkdir -p "$1/scenarios"
  cat >"$1/scenarios/trivial.scenario.yaml" <<YAML
matrix: {n: [$(seq -s , "$1")]}
command: echo value {{ n }}
repetitions: 1
collect:
  - {format: regex, pattern: 'value (?<value>\d+)', kind: exact}
YAML
  ranksum -C "$1" run >/dev/null
  ranksum -C "$1" approve >/dev/null
}

shell_loop() {
  local n folder=loop.$RANDOM$RANDOM
  for n in $(seq 500); do
    mkdir -p "$folder/$n"
    sh -c "echo value $n" >"$folder/$n/stdout"
  done
}

make_project 500
make_project 5000
race shell_loop "ranksum -C 500 run --fail-on new" "ranksum -C 5000 run --fail-on new"
ratio "500 trivial cases, against a shell loop" 1 0 3
ratio "5,000 cases, against 500" 2 1 11
