# shellcheck shell=bash
# What a prediction catches, and how close it comes to a run of 30 times the size.
# GROWTH_PARTS chooses among changes, lammps and lulesh. LULESH names a folder with its sources.

parts=" ${GROWTH_PARTS:-changes lammps ${LULESH:+lulesh}} "
large=640000
changes="TWINS INSERTION FACES TABLE TREE FIXED LINEAR RENAMED INLINED SPLIT"
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1

# scenario PROJECT LINE...
scenario() {
  mkdir -p "$1/scenarios/s"
  printf '%s\n' "${@:2}" 'repetitions: 1' 'collect: [{format: work, cache: false}, memory]' >"$1/scenarios/s/s.scenario.yaml"
}

# count PROJECT MEASURE: its sum over the ranks in the last run.
count() {
  grep "\"measure\": \"$2\", *\"reduce\": \"sum\"" "$1/reports/latest/results.json" | grep -oE '"current": [0-9][^,]*' | cut -d ' ' -f 2
}

mesh() {
  scenario mesh 'matrix: {cells: [400, 800, 1200, 1600]}' "predict: {cells: $large}" \
    "build: cc -O2 -g -D$1 growth.c" 'command: ./a.out {{ cells }}'
  cp "${home:?}/harness/scripts/benchmarks/growth.c" mesh/scenarios/s
}

# Notes the processor's seconds and the resident kilobytes of each change at the large size.
time_in_turns() {
  local change
  for _ in $(seq "${rounds:?}"); do
    for change in NOTHING $changes; do
      [ -e "$change" ] || cc -O2 -D"$change" "$home/harness/scripts/benchmarks/growth.c" -o "$change"
      command time -f '%U %S %M' "./$change" $large 2>&1 >/dev/null | awk '{ print $1 + $2, $3 }' >>"$change.costs"
    done
  done
}

# cost MACRO: those of its quickest run.
cost() {
  sort -g "$1.costs" | sed -n 1p
}

# check NAME SIZES TARGET LINE...
check() {
  scenario "$1" "matrix: {edge: [$2]}" "predict: {edge: $3}" "${@:4}"
  ranksum -C "$1" run >&2
  local predicted=() measure
  for measure in instructions peak; do predicted+=("$(count "$1" predicted_$measure || true)"); done
  scenario "$1" "matrix: {edge: [$3]}" "${@:4}"
  ranksum -C "$1" run >&2
  for measure in instructions peak; do
    awk -v what="$1, edge $2 -> $3 | $measure" -v predicted="${predicted[0]}" -v real="$(count "$1" $measure)" 'BEGIN {
      if (predicted == "") printf "| %s | no law | %.4g | |\n", what, real
      else printf "| %s | %.4g | %.4g | %+.1f %% |\n", what, predicted, real, 100 * (predicted / real - 1)
    }'
    predicted=("${predicted[@]:1}")
  done
}

if [[ $parts == *" changes "* ]]; then
  time_in_turns
  mesh NOTHING
  ranksum -C mesh run >/dev/null
  ranksum -C mesh approve >/dev/null
  before="$(cost NOTHING) $(count mesh predicted_instructions)"
  printf '\n| Change | Time at %s cells | Memory | Predicted work | Verdict | Finding |\n|---|---|---|---|---|---|\n' $large
  for change in $changes; do
    mesh "$change"
    ranksum -C mesh run >run.log || true
    echo "$before $(cost "$change") $(count mesh predicted_instructions)" |
      awk -v change="$change" '{
        work = $6 == "" ? "no law" : sprintf("%+.1f %%", 100 * ($6 / $3 - 1))
        printf "| %s | %+.0f %% | %+.0f %% | %s | ", change, 100 * ($4 / $1 - 1), 100 * ($5 / $2 - 1), work
      }'
    sed -n 's/^\([a-z]*\) *s\[cells=1600\]: \(.*\)/\1 | \2 |/p' run.log
  done
fi

printf '\n| Code | Count | Predicted | Counted | Error |\n|---|---|---|---|---|\n'
if [[ $parts == *" lammps "* ]]; then
  mkdir -p lammps/scenarios/s
  sed '/^variable cells/d; s/^run 250/run 20/' "$home/scenarios/lammps/melt.in" >lammps/scenarios/s/melt.in
  check lammps '4, 5, 6, 8' 25 'ranks: 1' 'mpi: lmp -log none -var cells {{ edge }} -in melt.in'
fi
if [[ $parts == *" lulesh "* ]]; then
  c++ -O2 -g -DUSE_MPI=0 "${LULESH:?}"/lulesh*.cc -o lulesh.out
  check lulesh-one-region '5, 6, 8, 10' 32 "command: $PWD/lulesh.out -q -i 4 -r 1 -s {{ edge }}"
  check lulesh '5, 6, 8, 10' 32 "command: $PWD/lulesh.out -q -i 4 -s {{ edge }}"
fi
