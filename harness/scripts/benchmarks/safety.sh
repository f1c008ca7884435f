# shellcheck shell=bash
# What the safety check costs, with its replay, and how that grows with the calls.

export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMP_NUM_THREADS=1
mpicc -O2 -g -Wall -Werror -o exchanges "${home:?}/harness/scripts/benchmarks/exchanges.c"

# project FOLDER COLLECTORS COMMAND: a case with one plain launch.
project() {
  mkdir -p "$1/scenarios/s"
  printf 'ranks: 2\nrepetitions: 1\nwarmup: 0\ntolerances: [{kind: timed, gate: false}]\nmpi: %s\ncollect: [%s]\n' "$3" "$2" \
    >"$1/scenarios/s/s.scenario.yaml"
  ranksum -C "$1" run >/dev/null
}

# cost WHAT COMMAND: the check's cost is what it adds to a run.
cost() {
  project plain "" "$2"
  project checked safety "$2"
  race "ranksum -C checked run" "ranksum -C plain run" "mpirun -n 2 $2"
  row "The safety check of $1, against a plain launch" "${seconds[0]:?} - ${seconds[1]}" "${seconds[2]}" s 2
}

cost "LAMMPS's melt" "lmp -log none -in $home/scenarios/lammps/melt.in"
cost "a solver with 4 calls in 10 us" "$PWD/exchanges 100000 4000"
cost "a program that only calls MPI" "$PWD/exchanges 250000 1"

# The heap is too small to hold the events of the longer run.
project few safety "$PWD/exchanges 250000 1"
project many safety "$PWD/exchanges 2500000 1"
race "RANKSUM_JAVA_OPTS=-Xmx64m $home/ranksum -C many run" "RANKSUM_JAVA_OPTS=-Xmx64m $home/ranksum -C few run"
ratio "The safety check of 20 million calls in a 64 MB heap, against 2 million" 0 1 11

for name in few many; do
  # shellcheck disable=SC2016 # The launch expands it.
  sed -i -E 's|^mpi: (.*)|command: mpirun -n 2 "$RANKSUM_WRAP" \1 >>'"$PWD/$name.peak|; /^ranks:/d" $name/scenarios/s/s.scenario.yaml
  ranksum -C $name run >/dev/null
done
row "A checked rank's memory after 10 times the calls" "$(sort -n many.peak | tail -n 1)" "$(sort -n few.peak | tail -n 1)" kB 1.05
