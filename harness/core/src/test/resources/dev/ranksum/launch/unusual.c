/* Does what its argument names: threads, phases, leak, or exit. */
#include <mpi.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static void *talk_to_self(void *tag) {
  for (int i = 0; i < 500; i++) {
    int sent = i;
    int received;
    MPI_Request request;
    MPI_Irecv(&received, 1, MPI_INT, 0, *(int *)tag, MPI_COMM_SELF, &request);
    MPI_Send(&sent, 1, MPI_INT, 0, *(int *)tag, MPI_COMM_SELF);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
  }
  return NULL;
}

int main(int argc, char **argv) {
  int level;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &level);
  if (strcmp(argv[1], "threads") == 0) {
    pthread_t threads[4];
    int tags[4] = {0, 1, 2, 3};
    for (int i = 0; i < 4; i++) {
      pthread_create(&threads[i], NULL, talk_to_self, &tags[i]);
    }
    for (int i = 0; i < 4; i++) {
      pthread_join(threads[i], NULL);
    }
  } else if (strcmp(argv[1], "phases") == 0) {
    for (int i = 0; i < 3; i++) {
      MPI_Pcontrol(1, "solve");
      MPI_Barrier(MPI_COMM_WORLD);
      MPI_Pcontrol(-1, "solve");
      MPI_Barrier(MPI_COMM_WORLD);
    }
    MPI_Pcontrol(1, (char *)8);
    MPI_Barrier(MPI_COMM_WORLD);
  } else if (strcmp(argv[1], "leak") == 0) {
    MPI_Request requests[300];
    MPI_Status statuses[300];
    for (int i = 0; i < 300; i++) {
      MPI_Isend(&level, 1, MPI_INT, MPI_PROC_NULL, 0, MPI_COMM_WORLD, &requests[i]);
    }
    MPI_Waitall(298, requests, statuses);
  } else {
    _Exit(0);
  }
  return MPI_Finalize();
}
