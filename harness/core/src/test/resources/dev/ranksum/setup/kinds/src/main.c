#include <mpi.h>
#include <string.h>
#include "solver.h"

/* Each test runs one part of the solver. Only two parts start MPI, which is slow under Valgrind. */
int main(int argc, char **argv) {
  const char *part = argv[1];
  if (strcmp(part, "answer") == 0) {
    check_answer();
  } else if (strcmp(part, "mesh") == 0) {
    run_mesh();
  } else if (strcmp(part, "tally") == 0) {
    run_tally();
  } else {
    int rank, level;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &level);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (strcmp(part, "halo") == 0) {
      run_halo(rank);
    } else {
      run_sweep(rank);
    }
    MPI_Finalize();
  }
  return 0;
}
