# shellcheck shell=bash
# What the probe adds to a call, to a real code's run time, and to a rank's memory.

export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMP_NUM_THREADS=1
cp "${home:?}"/harness/core/src/main/resources/dev/ranksum/instrument/{common,probe}/* .
cat tools.sh check.sh build.sh | sh -es mpicc >/dev/null
export RANKSUM_FOLDER=$PWD
mpicc -O2 -Wall -Werror -o calls "$home/harness/scripts/benchmarks/calls.c"

# median FILE COLUMN
median() {
  cut -d ' ' -f "$2" "$1" | sort -g | awk '{ value[NR] = $1 } END { print value[int((NR + 1) / 2)] }'
}

for ((round = 0; round < 3 * ${rounds:?}; round++)); do
  mpirun -n 1 ./calls 1000000 >>bare
  mpirun -n 1 "$PWD/preload" ./calls 1000000 >>probed
done
mpirun -n 1 "$PWD/preload" ./calls 10000000 >longer
row "Time added to a call, against clock_gettime" "$(median probed 1) - $(median bare 1)" "$(median bare 2)" ns 4
row "Memory added to a rank, against 2 MB" "$(median probed 3) - $(median bare 3)" 2000 kB 1
row "Memory after 10 times the calls" "$(median longer 3)" "$(median probed 3)" kB 1.02

# Launches differ by more than the probe costs, so this takes the median ratio of many pairs.
melt() {
  mpirun -n 2 "$@" lmp -log none -in "$home/scenarios/lammps/melt.in" | awk '/^Loop time/ { print $4 }'
}
for ((round = 0; round < 15 * rounds; round++)); do
  if ((RANDOM % 2)); then
    with=$(melt "$PWD/preload") without=$(melt)
  else
    without=$(melt) with=$(melt "$PWD/preload")
  fi
  awk "BEGIN { print $with / $without, $without }" >>pairs
done
row "LAMMPS's melt with the probe, against without" "$(median pairs 1) * $(median pairs 2)" "$(median pairs 2)" s 1.01
