# shellcheck shell=bash
# What a count of work costs and catches. Each file in changes/ edits the heat solver, and says what should be blamed.
# WORK_PARTS chooses among cost, changes, timings and unchanged; UNCHANGED_RUNS is how often each of heat and LAMMPS is repeated.

parts=" ${WORK_PARTS:-cost changes timings unchanged} "
flags="-O3 -fassociative-math -fno-signed-zeros -fno-trapping-math -g"
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1

# heat_project FOLDER STEPS COLLECTOR
heat_project() {
  mkdir -p "$1/scenarios/heat"
  cp "${home:?}/scenarios/heat/heat.c" "$1/scenarios/heat"
  printf 'ranks: 2\nbuild: mpicc %s -o heat heat.c -lm\nmpi: ./heat 256 %s\ncollect: {format: %s}\n' "$flags" "$2" "$3" \
    >"$1/scenarios/heat/heat.scenario.yaml"
}

# field PROJECT NAME: that of the last run's one case.
field() {
  sed -n "s/^      \"$2\": \"\(.*\)\",\$/\1/p" "$1/reports/latest/results.json"
}

# The shift over pairs of launches, which the machine's changes of speed cancel out of.
slowdown() {
  grep '"region": "application".*"measure": "time_inclusive"' "$1/reports/latest/results.json" |
    grep -oE '"change": [^,]*' | awk '{ printf "%+.0f %%", 100 * $2 }'
}

keep_both_cores_busy() {
  for _ in 1 2; do
    while kill -0 $$ 2>/dev/null && [ -d "${scratch:?}" ] && [ ! -e "$scratch/quiet" ]; do :; done &
  done
}

heat_project counted 50 work
ranksum -C counted run >/dev/null
ranksum -C counted approve >/dev/null

if [[ $parts == *" cost "* ]]; then
  # shellcheck disable=SC2086 # The flags are meant to be split.
  mpicc $flags -o heat counted/scenarios/heat/heat.c -lm
  instruments=$home/harness/core/src/main/resources/dev/ranksum/instrument
  cp -r "$instruments"/* "$instruments"/{common,work}/* .
  cat tools.sh check.sh build.sh | sh -e >/dev/null
  sed 's/^run 250/run 100/' "$home/scenarios/lammps/melt.in" >melt.in
  caches="--cache-sim=yes --I1=32768,8,64 --D1=32768,8,64 --LL=8388608,16,64"
  for program in "./heat 256 2000" "lmp -log none -in melt.in"; do
    counted="RANKSUM_FOLDER=$PWD mpirun -n 2 $PWD/count $program 2>/dev/null"
    bare="mpirun -n 2 valgrind -q --tool=callgrind"
    race "RANKSUM_WORK_CACHE=no $counted" "$bare $program 2>/dev/null" "$counted" "$bare $caches $program 2>/dev/null"
    ratio "Counting the instructions of \`${program%% *}\`, against bare Callgrind" 0 1 0.5
    ratio "The same with the simulated caches" 2 3 0.5
  done
fi

declare -A by_timing
if [[ $parts == *" timings "* ]]; then
  heat_project base 3000 probe
  heat_project timed 3000 probe
  for change in "$home"/harness/scripts/benchmarks/changes/*.sed; do
    sed -f "$change" base/scenarios/heat/heat.c >timed/scenarios/heat/heat.c
    ranksum -C timed run --against ../base --gate timed >/dev/null || true
    by_timing[$change]="$(slowdown timed) | $(field timed verdict)"
  done
fi

[ -n "${ALREADY_BUSY:-}" ] || keep_both_cores_busy
if [[ $parts == *" changes "* || $parts == *" timings "* ]]; then
  printf '\n| Change | Slowdown | By timing | By work | Its finding | Blames the right place |\n|---|---|---|---|---|---|\n'
  for change in "$home"/harness/scripts/benchmarks/changes/*.sed; do
    by_work='| |'
    if [[ $parts == *" changes "* ]]; then
      sed -f "$change" "$home/scenarios/heat/heat.c" >counted/scenarios/heat/heat.c
      ranksum -C counted run >/dev/null || true
      finding=$(field counted message)
      blamed=$(grep -oE 'of it in [^ ,]*|busiest' <<<"$finding" | head -n 1 || true)
      right=no
      [[ ! ${blamed:-nothing} =~ $(sed -n 's/^# blames: //p' "$change") ]] || right=yes
      by_work="$(field counted verdict) | $finding | $right"
    fi
    echo "| $(sed -n '1s/^# //p' "$change") | ${by_timing[$change]:-|} | $by_work |"
  done
fi

if [[ $parts == *" unchanged "* ]]; then
  cp "$home/scenarios/heat/heat.c" counted/scenarios/heat
  mkdir -p lammps/scenarios/melt
  sed 's/cells equal 10/cells equal 6/; s/^run 250/run 40/' "$home/scenarios/lammps/melt.in" >lammps/scenarios/melt/melt.in
  printf 'ranks: 2\nmpi: lmp -log none -in melt.in\ncollect: {format: work}\n' >lammps/scenarios/melt/melt.scenario.yaml
  ranksum -C lammps run >/dev/null
  ranksum -C lammps approve >/dev/null
  printf '\n| Unchanged, on a busy machine | Verdicts | Largest change in instructions | In cycles |\n|---|---|---|---|\n'
  read -r -a runs <<<"${UNCHANGED_RUNS:-80 20}"
  for project in counted lammps; do
    for _ in $(seq "${runs[0]}"); do
      ranksum -C $project run >/dev/null || true
      field $project verdict >>$project.verdicts
      grep '"source": "work"' $project/reports/latest/results.json >>$project.metrics
    done
    runs=("${runs[@]:1}")
    printf '| %s | %s |' "${project/counted/heat}" "$(sort $project.verdicts | uniq -c | xargs)"
    for measure in instructions cycles; do
      grep "\"measure\": \"$measure\"" $project.metrics | grep -oE '"change": [^,]*' |
        awk '{ size = $2 < 0 ? -$2 : $2; if (size > most) most = size } END { printf " %.2g %% |", 100 * most }'
    done
    echo
  done
fi
touch quiet
wait
