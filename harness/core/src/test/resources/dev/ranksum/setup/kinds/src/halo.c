#include <mpi.h>
#include <stdlib.h>
#include "solver.h"

enum { EDGE = 4000 };

static void exchange(double *u, int other) {
  static double sent[EDGE], received[EDGE];
  MPI_Datatype edge;
  MPI_Type_contiguous(EDGE, MPI_DOUBLE, &edge);
  MPI_Type_commit(&edge);
  MPI_Request requests[2];
  MPI_Irecv(received, 1, edge, other, 0, MPI_COMM_WORLD, &requests[0]);
  MPI_Isend(sent, 1, edge, other, 0, MPI_COMM_WORLD, &requests[1]);
  relax(u);
  MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
  MPI_Type_free(&edge);
}

void run_halo(int rank) {
  double *u = new_field();
  int cells = CELLS, theirs, other = 1 - rank;
  if (rank == 1) MPI_Recv(&theirs, 1, MPI_INT, other, 7, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  MPI_Send(&cells, 1, MPI_INT, other, 7, MPI_COMM_WORLD);
  if (rank == 0) MPI_Recv(&theirs, 1, MPI_INT, other, 7, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  for (int step = 0; step < STEPS; step++) exchange(u, other);
  free(u);
}
