/* Makes calls whose counts and bytes are known by construction. It is C, and C++ too. */
#include <mpi.h>
#include <stdio.h>

static double a[1024], b[4096];

static void point_to_point(int next, int previous) {
  MPI_Request requests[2];
  MPI_Status statuses[2];
  for (int i = 0; i < 3; i++) {
    MPI_Irecv(b, 100, MPI_DOUBLE, previous, 0, MPI_COMM_WORLD, &requests[0]);
    MPI_Isend(a, 100, MPI_DOUBLE, next, 0, MPI_COMM_WORLD, &requests[1]);
    MPI_Waitall(2, requests, statuses);
  }
  MPI_Send(a, 100, MPI_DOUBLE, MPI_PROC_NULL, 0, MPI_COMM_WORLD);
  MPI_Recv_init(b, 10, MPI_DOUBLE, previous, 1, MPI_COMM_WORLD, &requests[0]);
  MPI_Send_init(a, 10, MPI_DOUBLE, next, 1, MPI_COMM_WORLD, &requests[1]);
  for (int i = 0; i < 2; i++) {
    MPI_Startall(2, requests);
    for (int done = 0; !done;) {
      MPI_Testall(2, requests, &done, statuses);
    }
  }
  MPI_Request_free(&requests[0]);
  MPI_Request_free(&requests[1]);
}

static void collectives(int rank) {
  MPI_Request request;
  MPI_Comm reversed;
  for (int i = 0; i < 5; i++) {
    MPI_Allreduce(MPI_IN_PLACE, a, 4, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  }
  /* What is not significant on a rank is nonsense here. */
  if (rank == 0) {
    MPI_Gather(MPI_IN_PLACE, 999, MPI_DATATYPE_NULL, b, 2, MPI_DOUBLE, 0, MPI_COMM_WORLD);
  } else {
    MPI_Gather(a, 2, MPI_DOUBLE, b, 999, MPI_DATATYPE_NULL, 0, MPI_COMM_WORLD);
  }
  MPI_Ibcast(a, 8, MPI_DOUBLE, 0, MPI_COMM_WORLD, &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  MPI_Comm_split(MPI_COMM_WORLD, 0, -rank, &reversed);
  MPI_Sendrecv(a, 1, MPI_DOUBLE, rank, 0, b, 1, MPI_DOUBLE, rank, 0, reversed, MPI_STATUS_IGNORE);
  MPI_Comm_free(&reversed);
}

static void one_sided_and_files(int rank, int next) {
  MPI_Win window;
  MPI_File file;
  double *memory;
  MPI_Win_allocate(800, 8, MPI_INFO_NULL, MPI_COMM_WORLD, &memory, &window);
  MPI_Win_fence(0, window);
  MPI_Put(a, 6, MPI_DOUBLE, next, 0, 6, MPI_DOUBLE, window);
  MPI_Win_fence(0, window);
  MPI_Win_free(&window);
  MPI_File_open(MPI_COMM_WORLD, "data", MPI_MODE_CREATE | MPI_MODE_WRONLY, MPI_INFO_NULL, &file);
  MPI_File_write_at_all(file, 8192 * rank, a, 1024, MPI_DOUBLE, MPI_STATUS_IGNORE);
  MPI_File_close(&file);
}

int main(int argc, char **argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  a[0] = rank + 1;
  point_to_point(1 - rank, 1 - rank);
  collectives(rank);
  one_sided_and_files(rank, 1 - rank);
  if (rank == 0) {
    printf("answer %.0f\n", a[0]);
  }
  return MPI_Finalize();
}
