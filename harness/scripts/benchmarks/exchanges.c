/* A halo exchange and a sum in each step, with some work between them. Prints the peak memory in kB.
 * Usage: exchanges STEPS CELLS */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  long steps = atol(argv[1]);
  long cells = atol(argv[2]);
  double *u = calloc(cells + 2, sizeof *u);
  int rank, ranks;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  for (long step = 0; step < steps; step++) {
    MPI_Request requests[2];
    MPI_Status statuses[2];
    MPI_Irecv(u, 1, MPI_DOUBLE, (rank + ranks - 1) % ranks, 0, MPI_COMM_WORLD, &requests[0]);
    MPI_Isend(u + cells, 1, MPI_DOUBLE, (rank + 1) % ranks, 0, MPI_COMM_WORLD, &requests[1]);
    MPI_Waitall(2, requests, statuses);
    for (long i = 1; i <= cells; i++) {
      u[i] = 0.5 * (u[i - 1] + u[i]) + 1;
    }
    MPI_Allreduce(u + cells, u + cells + 1, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  }
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  if (rank == 0) {
    printf("%ld\n", usage.ru_maxrss);
  }
  return MPI_Finalize();
}
