/* Correct uses of MPI that look like errors, on three ranks. */
#include <mpi.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#define WORLD MPI_COMM_WORLD
#define NONE MPI_STATUS_IGNORE

static int rank, other, a[64], b[64];
static MPI_Comm pair;
static MPI_Request r[4];

static void exchanges(void) {
  static char room[1024];
  int done = 0, which;
  void *address;
  MPI_Message message;
  MPI_Buffer_attach(room, sizeof room);
  MPI_Bsend(a, 1, MPI_INT, other, 0, pair);
  MPI_Recv(b, 64, MPI_INT, other, 0, pair, NONE);
  MPI_Buffer_detach(&address, &which);
  MPI_Sendrecv_replace(a, 4, MPI_INT, other, 0, other, 0, pair, NONE);

  /* A few tests only help the message along. */
  MPI_Isend(a, 1, MPI_INT, other, 0, pair, r);
  for (int i = 0; i < 100 && !done; i++) {
    MPI_Test(r, &done, NONE);
  }
  MPI_Recv(b, 1, MPI_INT, other, 0, pair, NONE);
  MPI_Wait(r, NONE);

  /* So do millions in a loop that ends by itself, wherever it keeps its count. */
  MPI_Isend(a, 1, MPI_INT, other, 0, pair, r);
  for (int i = 0; i < 3000000; i++) {
    MPI_Test(r, &done, NONE);
  }
  MPI_Recv(b, 1, MPI_INT, other, 0, pair, NONE);
  MPI_Wait(r, NONE);
  MPI_Isend(a, 1, MPI_INT, other, 0, pair, r);
  for (int *steps = calloc(1, sizeof *steps); *steps < 3000000; ++*steps) {
    MPI_Test(r, &done, NONE);
  }
  MPI_Recv(b, 1, MPI_INT, other, 0, pair, NONE);
  MPI_Wait(r, NONE);

  /* Rank 0 gets no result of MPI_Exscan. */
  MPI_Irecv(b + rank, 1, MPI_INT, other, 0, pair, r);
  MPI_Exscan(a, b, 1, MPI_INT, MPI_SUM, pair);
  MPI_Send(a, 1, MPI_INT, other, 0, pair);
  MPI_Wait(r, NONE);

  /* An MPI may give both sends one handle. */
  MPI_Irecv(b, 1, MPI_INT, other, 2, pair, r + 2);
  MPI_Isend(a, 1, MPI_INT, other, 1, pair, r);
  MPI_Isend(a + 1, 1, MPI_INT, other, 2, pair, r + 1);
  MPI_Wait(r + 1, NONE);
  a[1]++;
  MPI_Mprobe(other, MPI_ANY_TAG, pair, &message, NONE);
  MPI_Mrecv(b + 1, 1, MPI_INT, &message, NONE);
  MPI_Waitall(3, r, MPI_STATUSES_IGNORE);

  /* Without buffering, the choice would fall on the other request. */
  MPI_Isend(a, 1, MPI_INT, other, 1, pair, r);
  MPI_Irecv(b, 1, MPI_INT, other, 2, pair, r + 1);
  MPI_Send(a, 1, MPI_INT, other, 2, pair);
  MPI_Waitany(2, r, &which, NONE);
  MPI_Recv(b + 1, 1, MPI_INT, other, 1, pair, NONE);
  MPI_Waitall(2, r, MPI_STATUSES_IGNORE);

  MPI_Irecv(b, 1, MPI_FLOAT, MPI_ANY_SOURCE, 0, pair, r);
  MPI_Cancel(r);
  MPI_Wait(r, NONE);
  MPI_Barrier(pair);
  MPI_Isend(a, 1, MPI_INT, other, 0, pair, r);
  MPI_Request_free(r);
  MPI_Irecv(b, 1, MPI_INT, MPI_PROC_NULL, 0, pair, r);
  MPI_Recv(b, 1, MPI_INT, other, 0, pair, NONE);
  MPI_Wait(r, NONE);
}

static void types(void) {
  int lengths[] = {1, 1}, position = 0, sizes[] = {8, 8}, parts[] = {8, 1}, starts[] = {0, 1};
  MPI_Aint places[] = {0, 8};
  MPI_Datatype column, next, both, members[] = {MPI_DOUBLE, MPI_INT};
  MPI_Type_vector(8, 1, 8, MPI_INT, &column);
  MPI_Type_create_subarray(2, sizes, parts, starts, MPI_ORDER_C, MPI_INT, &next);
  MPI_Type_create_struct(2, lengths, places, members, &both);
  MPI_Type_commit(&column);
  MPI_Type_commit(&next);
  MPI_Type_commit(&both);
  MPI_Irecv(b, 1, column, other, 0, pair, r);
  MPI_Irecv(b, 1, next, other, 1, pair, r + 1);
  MPI_Isend(b + 2, 1, column, other, 0, pair, r + 2);
  MPI_Isend(a, 5, MPI_INT, other, 1, pair, r + 3);
  MPI_Type_free(&column);
  b[3]++;
  MPI_Waitall(4, r, MPI_STATUSES_IGNORE);
  MPI_Sendrecv(a, 2, both, other, 0, b, 3, MPI_DOUBLE_INT, other, 0, pair, NONE);
  MPI_Pack(b, 2, MPI_INT, a, sizeof a, &position, pair);
  MPI_Sendrecv(a, position, MPI_PACKED, other, 0, b, 2, MPI_INT, other, 0, pair, NONE);
}

static void *receive_later(void *unused) {
  usleep(20000);
  MPI_Recv(b, 1, MPI_INT, other, 5, pair, NONE);
  return NULL;
}

static void threads(void) {
  pthread_t thread;
  pthread_create(&thread, NULL, receive_later, NULL);
  MPI_Send(a, 1, MPI_INT, other, 5, pair);
  pthread_join(thread, NULL);
}

/* The first wildcard takes a message that is only sent so early because another was buffered. */
static void wildcards(void) {
  if (rank == 0) {
    MPI_Recv(b, 1, MPI_INT, MPI_ANY_SOURCE, 0, WORLD, NONE);
    MPI_Recv(b, 1, MPI_INT, MPI_ANY_SOURCE, 0, WORLD, NONE);
  } else if (rank == 1) {
    MPI_Send(a, 1, MPI_INT, 0, 0, WORLD);
    MPI_Send(a, 1, MPI_INT, 2, 0, WORLD);
  } else {
    MPI_Recv(b, 1, MPI_INT, 1, 0, WORLD, NONE);
    MPI_Send(a, 1, MPI_INT, 0, 0, WORLD);
  }
}

static void collectives(void) {
  int counts[] = {1, 2, 0}, starts[] = {0, 4, 8}, periodic = 0, size = 3;
  MPI_Comm line, inter, copy;
  MPI_Win window;
  MPI_Allgatherv(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, b, counts, starts, MPI_INT, WORLD);
  MPI_Gatherv(a, counts[rank], MPI_INT, b, rank == 0 ? counts : NULL, starts, rank == 0 ? MPI_INT : MPI_CHAR, 0, WORLD);
  MPI_Cart_create(WORLD, 1, &size, &periodic, 0, &line);
  MPI_Neighbor_allgather(a, 2, MPI_INT, b, 1, MPI_2INT, line);
  MPI_Intercomm_create(pair, 0, WORLD, rank < 2 ? 2 : 0, 0, &inter);
  MPI_Bcast(a, 1, MPI_INT, rank == 1 ? MPI_ROOT : rank == 0 ? MPI_PROC_NULL : 1, inter);
  MPI_Allgather(a, rank < 2 ? 1 : 3, MPI_INT, b, rank < 2 ? 3 : 1, MPI_INT, inter);
  MPI_Comm_idup(WORLD, &copy, r);
  MPI_Wait(r, NONE);
  MPI_Ibarrier(rank == 0 ? copy : line, r);
  MPI_Ibarrier(rank == 0 ? line : copy, r + 1);
  MPI_Waitall(2, r, MPI_STATUSES_IGNORE);
  MPI_Comm_free(&copy);
  MPI_Win_create(b, sizeof b, 1, MPI_INFO_NULL, WORLD, &window);
  MPI_Win_fence(0, window);
  MPI_Win_free(&window);
}

int main(int count, char **words) {
  int level;
  MPI_Init_thread(&count, &words, MPI_THREAD_MULTIPLE, &level);
  MPI_Comm_rank(WORLD, &rank);
  other = 1 - rank;
  MPI_Comm_split(WORLD, rank < 2, rank, &pair);
  if (rank < 2) {
    threads();
    exchanges();
    types();
  }
  MPI_Barrier(WORLD);
  wildcards();
  collectives();
  return MPI_Finalize();
}
