/* On two ranks, calls that move nothing, and handles of which some are not freed. edges.F90 makes the same. */
#include <mpi.h>

static void add(void *in, void *out, int *count, MPI_Datatype *type) {}

int main(int argc, char **argv) {
  double a[4] = {0};
  double b[4];
  int zeros[2] = {0, 0};
  int places[2];
  int rank, index, flag;
  MPI_Request requests[2] = {MPI_REQUEST_NULL, MPI_REQUEST_NULL};
  MPI_Status statuses[2];
  MPI_Message message;
  MPI_Win window;
  MPI_Comm comm;
  MPI_Group group;
  MPI_Datatype type;
  MPI_Op op;
  MPI_Info info;

  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  MPI_Waitall(0, requests, statuses);
  MPI_Waitany(0, requests, &index, statuses);
  MPI_Waitsome(0, requests, &index, places, statuses);
  MPI_Testall(0, requests, &flag, statuses);
  MPI_Startall(0, requests);
  MPI_Wait(requests, statuses);
  MPI_Waitall(2, requests, statuses);
  MPI_Waitany(2, requests, &index, statuses);

  MPI_Isend(a, 4, MPI_DOUBLE, MPI_PROC_NULL, 0, MPI_COMM_WORLD, &requests[0]);
  MPI_Irecv(b, 4, MPI_DOUBLE, MPI_PROC_NULL, 0, MPI_COMM_WORLD, &requests[1]);
  MPI_Waitall(2, requests, statuses);
  MPI_Sendrecv(a, 4, MPI_DOUBLE, MPI_PROC_NULL, 0, b, 4, MPI_DOUBLE, MPI_PROC_NULL, 0, MPI_COMM_WORLD, statuses);
  MPI_Probe(MPI_PROC_NULL, 0, MPI_COMM_WORLD, statuses);
  MPI_Mprobe(MPI_PROC_NULL, 0, MPI_COMM_WORLD, &message, statuses);
  MPI_Mrecv(b, 0, MPI_DOUBLE, &message, statuses);
  MPI_Send_init(a, 4, MPI_DOUBLE, MPI_PROC_NULL, 0, MPI_COMM_WORLD, requests);
  MPI_Start(requests);
  MPI_Wait(requests, statuses);
  MPI_Request_free(requests);

  MPI_Sendrecv(a, 0, MPI_DOUBLE, 1 - rank, 0, b, 0, MPI_DOUBLE, 1 - rank, 0, MPI_COMM_WORLD, statuses);
  MPI_Bcast(a, 0, MPI_DOUBLE, 0, MPI_COMM_WORLD);
  MPI_Allreduce(a, b, 0, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  MPI_Alltoallv(a, zeros, zeros, MPI_DOUBLE, b, zeros, zeros, MPI_DOUBLE, MPI_COMM_WORLD);
  MPI_Igather(a, 0, MPI_DOUBLE, b, 0, MPI_DOUBLE, 0, MPI_COMM_WORLD, requests);
  MPI_Wait(requests, statuses);

  MPI_Win_create(a, sizeof a, sizeof *a, MPI_INFO_NULL, MPI_COMM_WORLD, &window);
  MPI_Win_fence(0, window);
  MPI_Put(b, 4, MPI_DOUBLE, MPI_PROC_NULL, 0, 4, MPI_DOUBLE, window);
  MPI_Win_fence(0, window);
  MPI_Win_free(&window);

  for (index = 0; index < 2; index++) {
    MPI_Comm_dup(MPI_COMM_WORLD, &comm);
    MPI_Comm_group(MPI_COMM_WORLD, &group);
    MPI_Type_create_hvector(1, 1, 8, MPI_DOUBLE, &type);
    MPI_Op_create(add, 1, &op);
    MPI_Info_create(&info);
  }
  MPI_Comm_free(&comm);
  MPI_Group_free(&group);
  MPI_Type_free(&type);
  MPI_Op_free(&op);
  MPI_Info_free(&info);
  return MPI_Finalize();
}
