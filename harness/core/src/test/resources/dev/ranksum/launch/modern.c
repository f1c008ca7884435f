/* On two ranks, does what its argument names: collectives, partitions, sessions, both or callback. */
#include <mpi.h>
#include <string.h>

#if defined(OPEN_MPI) && OMPI_MAJOR_VERSION < 5
#include <mpi-ext.h>
#define MPI_Allreduce_init MPIX_Allreduce_init
#define MPI_Alltoallv_init MPIX_Alltoallv_init
#define MPI_Barrier_init MPIX_Barrier_init
#else
#define HAS_MPI_4
#endif

#ifndef LENGTH
#define LENGTH 4
#endif

static double sent[4096];
static double received[4096];

static void collectives(MPI_Comm comm) {
  MPI_Request requests[3];
  MPI_Status statuses[3];
  int counts[2] = {5, 5};
  int places[2] = {0, 5};
  MPI_Allreduce_init(sent, received, LENGTH, MPI_DOUBLE, MPI_SUM, comm, MPI_INFO_NULL, &requests[0]);
  MPI_Alltoallv_init(sent, counts, places, MPI_DOUBLE, received + 4000, counts, places, MPI_DOUBLE, comm,
                     MPI_INFO_NULL, &requests[1]);
  MPI_Barrier_init(comm, MPI_INFO_NULL, &requests[2]);
  for (int i = 0; i < 3; i++) {
    MPI_Start(&requests[0]);
    MPI_Wait(&requests[0], statuses);
  }
  MPI_Startall(2, &requests[1]);
  MPI_Waitall(2, &requests[1], statuses);
  for (int i = 0; i < 3; i++) {
    MPI_Request_free(&requests[i]);
  }
}

static int clean_up(MPI_Comm self, int key, void *value, void *extra) {
  return MPI_Allreduce(sent, received, LENGTH, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
}

#ifdef HAS_MPI_4
static void partitions(int rank) {
  MPI_Request request;
  MPI_Status status;
  MPI_Comm copy;
  if (rank == 0) {
    MPI_Psend_init(sent, 3, LENGTH, MPI_DOUBLE, 1, 0, MPI_COMM_WORLD, MPI_INFO_NULL, &request);
  } else {
    MPI_Precv_init(received, 3, LENGTH, MPI_DOUBLE, 0, 0, MPI_COMM_WORLD, MPI_INFO_NULL, &request);
  }
  MPI_Start(&request);
  if (rank == 0) {
    MPI_Pready(0, request);
    MPI_Pready_range(1, 2, request);
  }
  MPI_Wait(&request, &status);
  MPI_Request_free(&request);

  MPI_Comm_idup_with_info(MPI_COMM_WORLD, MPI_INFO_NULL, &copy, &request);
  MPI_Wait(&request, &status);
  MPI_Isendrecv(sent, 2, MPI_DOUBLE, 1 - rank, 0, received, 2, MPI_DOUBLE, 1 - rank, 0, copy, &request);
  MPI_Wait(&request, &status);
  MPI_Comm_free(&copy);
}

static void session(void) {
  MPI_Session session;
  MPI_Group group;
  MPI_Comm comm;
  MPI_Status status;
  int rank;
  MPI_Session_init(MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &session);
  MPI_Group_from_session_pset(session, "mpi://WORLD", &group);
  MPI_Comm_create_from_group(group, "modern", MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &comm);
  MPI_Comm_rank(comm, &rank);
  MPI_Sendrecv_replace(sent, LENGTH, MPI_DOUBLE, 1 - rank, 0, 1 - rank, 0, comm, &status);
  MPI_Comm_free(&comm);
  MPI_Group_free(&group);
  MPI_Session_finalize(&session);
}
#endif

int main(int argc, char **argv) {
  const char *what = argv[1];
  int rank;
#ifdef HAS_MPI_4
  if (strcmp(what, "sessions") == 0) {
    session();
    session();
    return 0;
  }
  if (strcmp(what, "both") == 0) {
    session();
  }
#endif
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Allreduce(sent, received, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  if (strcmp(what, "collectives") == 0) {
    collectives(MPI_COMM_WORLD);
  } else if (strcmp(what, "callback") == 0) {
    int key;
    MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, clean_up, &key, NULL);
    MPI_Comm_set_attr(MPI_COMM_SELF, key, NULL);
#ifdef HAS_MPI_4
  } else if (strcmp(what, "partitions") == 0) {
    partitions(rank);
  } else {
    session();
#endif
  }
  return MPI_Finalize();
}
