/* Two ranks swap their edges. Each sends first, which works only while MPI buffers the message. */
#include <mpi.h>
#include <stdio.h>

#define CELLS 16

int main(int argc, char **argv) {
  double edge[CELLS] = {0}, halo[CELLS];
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (rank == 0) {
    MPI_Send(edge, CELLS, MPI_DOUBLE, 1, 0, MPI_COMM_WORLD);
    MPI_Recv(halo, CELLS, MPI_DOUBLE, 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    puts("swapped");
  } else {
    MPI_Send(edge, CELLS, MPI_DOUBLE, 0, 0, MPI_COMM_WORLD);
    MPI_Recv(halo, CELLS, MPI_DOUBLE, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  }
  return MPI_Finalize();
}
