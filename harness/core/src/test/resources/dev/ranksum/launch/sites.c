/* A program in C or C++ whose calls the macros change. */
#include <mpi.h>

#ifndef STEPS
#define STEPS 3
#endif
#ifndef LENGTH
#define LENGTH 1
#endif

double values[8];

void exported(void) {
  values[0]++;
}

static __attribute__((noinline)) void sum_over_ranks(void) {
  MPI_Allreduce(MPI_IN_PLACE, values, LENGTH, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
#if defined(EXTRA) && defined(__cplusplus)
  MPI::COMM_WORLD.Allreduce(MPI_IN_PLACE, values, 1, MPI::DOUBLE, MPI::MAX);
#elif defined(EXTRA)
  MPI_Allreduce(MPI_IN_PLACE, values, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
#endif
  values[0]++;
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Pcontrol(1, "solve");
  for (int step = 0; step < STEPS; step++) {
    sum_over_ranks();
  }
  MPI_Pcontrol(0);
#ifndef NO_BARRIER
  MPI_Barrier(MPI_COMM_WORLD);
#endif
  MPI_Finalize();
  return 0;
}
