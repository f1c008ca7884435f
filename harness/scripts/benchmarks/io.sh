# shellcheck shell=bash
# What the counters of I/O and of the heap add to a real code, and what the first adds to a call.

export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMP_NUM_THREADS=1
instruments=${home:?}/harness/core/src/main/resources/dev/ranksum/instrument
for name in io memory; do
  mkdir $name
  cp -r "$instruments"/{common/*,$name/*,preload} $name
  (cd $name && cat tools.sh preload/check.sh build.sh | sh -es >/dev/null)
done
mkdir case
export RANKSUM_FOLDER=$PWD/case RANKSUM_SOURCE=$PWD RANKSUM_WRAP=$PWD/io/count
both=("$PWD/memory/count" "$PWD/io/count")
cd case || exit

# seconds COMMAND...: the processor time of a command and its children, which other load changes least.
seconds() {
  local TIMEFORMAT='%U + %S'
  awk "BEGIN { print $({ time "$@" >/dev/null; } 2>&1) }"
}

# median FILE COLUMN
median() {
  cut -d ' ' -f "$2" "$1" | sort -g | awk '{ value[NR] = $1 } END { print value[int((NR + 1) / 2)] }'
}

# pairs WHAT TARGET WRAPPERS COMMAND: launches differ by more than the counters cost, so this takes the median ratio.
pairs() {
  local -n wrappers=$3
  rm -f pairs
  for ((round = 0; round < 3 * ${rounds:?}; round++)); do
    if ((round % 2)); then
      with=$(seconds "$4" "${wrappers[@]}") without=$(seconds "$4")
    else
      without=$(seconds "$4") with=$(seconds "$4" "${wrappers[@]}")
    fi
    awk "BEGIN { print $with / $without, $without }" >>pairs
  done
  grep -q '^file' ranksum-io.*.txt && ! grep '^refused' ranksum-*.txt >&2 || exit 1
  rm ranksum-*.txt
  row "$1" "$(median pairs 1) * $(median pairs 2)" "$(median pairs 2)" s "$2"
}

melt() {
  mpirun -n 1 "$@" lmp -in "$home/scenarios/lammps/melt.in"
}
pairs "LAMMPS's melt with memory and io, against without" 1.05 both melt

small_writes() {
  "$@" dd if=/dev/zero of=bytes bs=16 count=300000 status=none
}
# shellcheck disable=SC2034 # It is passed by name.
alone=("${both[1]}")
pairs "300,000 writes of 16 bytes with io, against without" 1.5 alone small_writes
