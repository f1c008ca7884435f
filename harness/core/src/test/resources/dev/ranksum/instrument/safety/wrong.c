/* Errors that an MPI lets pass, one after the other, on three ranks. A line that a finding names has
 * a label in a comment. With an argument, it is an error that ends the launch. */
#include <mpi.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define WORLD MPI_COMM_WORLD
#define NONE MPI_STATUS_IGNORE

static int rank, other, a[64], b[64];
static MPI_Comm pair;
static MPI_Request r[2];

static void exchanges(void) {
  int done = 0, which;
  MPI_Message message;
  if (rank == 0) {
    MPI_Send(a, 1, MPI_INT, 1, 7, pair); /* first */
  } else {
    MPI_Send(b, 1, MPI_INT, 0, 7, pair); /* second */
  }
  MPI_Recv(b, 1, MPI_INT, other, 7, pair, NONE);

  MPI_Send_init(a, 1, MPI_INT, other, 0, pair, r); /* persistent */
  for (int i = 0; i < 3; i++) {
    MPI_Start(r);
    MPI_Wait(r, NONE); /* started */
    MPI_Recv(b, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, pair, NONE);
  }
  MPI_Request_free(r);

  MPI_Isend(a, 1, MPI_INT, other, 0, pair, r); /* tested */
  while (!done) {
    MPI_Test(r, &done, NONE); /* loop */
  }
  MPI_Recv(b, 1, MPI_INT, other, 0, pair, NONE);

  MPI_Isend(a, 1, MPI_INT, other, 0, pair, r); /* chosen */
  MPI_Waitany(1, r, &which, NONE); /* any */
  MPI_Recv(b, 1, MPI_INT, other, 0, pair, NONE);

  if (rank == 0) {
    MPI_Send(a, 1, MPI_INT, 1, 1, pair); /* probed */
    MPI_Recv(b, 1, MPI_INT, 1, 2, pair, NONE);
  } else {
    MPI_Mprobe(0, 1, pair, &message, NONE);
    MPI_Send(a, 1, MPI_INT, 0, 2, pair); /* unclaimed */
    MPI_Mrecv(b, 1, MPI_FLOAT, &message, NONE); /* claim */
  }

  if (rank == 0) {
    MPI_Bcast(a, 1, MPI_INT, 0, pair); /* early */
    MPI_Send(a, 1, MPI_INT, 1, 3, pair);
  } else {
    MPI_Recv(b, 1, MPI_INT, 0, 3, pair, NONE); /* late */
    MPI_Bcast(a, 1, MPI_INT, 0, pair);
  }
}

static void buffers(void) {
  MPI_Datatype column;
  MPI_Type_vector(8, 1, 8, MPI_INT, &column);
  MPI_Type_commit(&column);
  MPI_Isend(a, 1, column, other, 0, pair, r); /* changed */
  a[56]++;
  MPI_Irecv(b, 1, column, other, 0, pair, r + 1); /* column */
  MPI_Sendrecv(a, 8, MPI_INT, other, 1, b + 16, 8, MPI_INT, other, 1, pair, NONE); /* row */
  MPI_Waitall(2, r, MPI_STATUSES_IGNORE);

  /* Only on rank 0. */
  MPI_Irecv(b + rank, 1, MPI_INT, other, 0, pair, r); /* pending */
  MPI_Allreduce(a, b, 1, MPI_INT, MPI_SUM, pair); /* result */
  MPI_Send(a, 1, MPI_INT, other, 0, pair);
  MPI_Wait(r, NONE);
}

static void collectives(void) {
  int counts[] = {1, 2, 2}, starts[] = {0, 4, 8}, periodic = 1, size = 3;
  MPI_Comm ring;
  MPI_Allreduce(a, b, 1, MPI_INT, rank == 2 ? MPI_MAX : MPI_SUM, WORLD); /* operation */
  MPI_Gatherv(a, counts[rank], rank == 1 ? MPI_FLOAT : MPI_INT, b, counts, starts, MPI_INT, 0, WORLD); /* types */
  MPI_Cart_create(WORLD, 1, &size, &periodic, 0, &ring);
  MPI_Neighbor_alltoall(a, 4, MPI_BYTE, b, 1, MPI_INT, ring); /* neighbours */
  MPI_Bcast(a, 1, MPI_INT, rank, ring); /* root */
  if (rank == 0) {
    MPI_Bcast(a, 1, MPI_INT, 0, ring); /* order */
  } else {
    MPI_Scatter(a, 1, MPI_INT, b, 1, MPI_INT, rank, ring); /* disorder */
  }
  if (rank == 2) {
    MPI_Gatherv(a, 1, MPI_INT, NULL, NULL, NULL, MPI_INT, 0, WORLD); /* alone */
  }
}

static void fatal(const char *how) {
  if (strcmp(how, "stuck") == 0 && rank < 2) {
    MPI_Recv(b, 1, MPI_INT, other, 0, WORLD, NONE); /* stuck */
  } else if (strcmp(how, "long") == 0 && rank == 0) {
    MPI_Send(a, 2, MPI_INT, 1, 0, WORLD); /* long */
  } else if (strcmp(how, "long") == 0 && rank == 1) {
    MPI_Recv(b, 1, MPI_INT, 0, 0, WORLD, NONE); /* short */
  }
}

int main(int count, char **words) {
  if (count > 1 && strcmp(words[1], "unborn") == 0) {
    MPI_Barrier(WORLD); /* unborn */
  }
  MPI_Init(&count, &words); /* init */
  MPI_Comm_rank(WORLD, &rank);
  other = 1 - rank;
  if (count > 1) {
    fatal(words[1]);
    return strcmp(words[1], "unfinished") == 0 ? 0 : MPI_Finalize();
  }
  MPI_Comm_split(WORLD, rank < 2, rank, &pair);
  if (rank < 2) {
    exchanges();
    buffers();
  }
  MPI_Send(a, 1, MPI_INT, (rank + 1) % 3, 0, WORLD); /* ring */
  MPI_Recv(b, 1, MPI_INT, (rank + 2) % 3, 0, WORLD, NONE);
  if (rank == 0) {
    MPI_Send(a, 1, MPI_INT, 2, 9, WORLD); /* lost */
    MPI_Isend(a, 1, MPI_INT, 1, 9, WORLD, r); /* open */
  } else if (rank == 1) {
    MPI_Recv(b, 1, MPI_INT, 0, 9, WORLD, NONE);
  }
  collectives();
  return MPI_Finalize();
}
