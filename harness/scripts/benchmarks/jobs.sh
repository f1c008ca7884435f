# shellcheck shell=bash
# What --jobs saves on cases that keep one core busy and gate no timing.

mkdir -p scenarios/sum
cat >scenarios/sum/sum.c <<'C'
#include <mpi.h>
#include <stdio.h>
int main(int argc, char **argv) {
  volatile unsigned long state = 1;
  MPI_Init(&argc, &argv);
  for (long step = 0; step < 500000000; step++) state = state * 6364136223846793005UL + 1;
  printf("state %lu\n", state % 1000);
  return MPI_Finalize();
}
C
cat >scenarios/sum/sum.scenario.yaml <<YAML
matrix: {n: [$(seq -s , 12)]}
ranks: 1
build: mpicc -O1 -o sum sum.c
mpi: ./sum
repetitions: 1
collect:
  - {format: regex, pattern: 'state (?<value>\d+)', kind: exact}
YAML
race "ranksum run" "ranksum run --jobs 2"
ratio "12 CPU-bound exact cases of one rank with \`--jobs 2\`, against one at a time" 1 0 0.6
