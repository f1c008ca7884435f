#include <mpi.h>
#include <stdlib.h>
#include "solver.h"

static double sweep(double *u, int rank) {
  double inflow = 0;
  for (int i = 1; i < CELLS; i++) u[i] = 0.5 * (u[i] + u[i - 1]);
  if (rank == 1) MPI_Recv(&inflow, 1, MPI_DOUBLE, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  if (rank == 0) MPI_Send(&u[CELLS - 1], 1, MPI_DOUBLE, 1, 0, MPI_COMM_WORLD);
  return inflow;
}

void run_sweep(int rank) {
  double *u = new_field();
  for (int step = 0; step < STEPS; step++) {
    double inflow = sweep(u, rank), residual;
    MPI_Barrier(MPI_COMM_WORLD);
    if (step % 5 == 0) {
      MPI_Allreduce(&inflow, &residual, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    }
  }
  free(u);
}
