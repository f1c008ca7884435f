/* A solver with MPI. Each macro is one change, and a comment names the line that it should be blamed on. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

#include "change.h"

enum { CELLS = 1000, SWEEPS = 20, HALO = 1 << 15 };

static int rank, ranks, left, right;
static double cells[CELLS], out[HALO], in[HALO];

static __attribute__((noinline)) void work(int units) {
  for (int sweep = 0; sweep < units * SWEEPS; sweep++) {
    for (int cell = 0; cell < CELLS; cell++) {
      cells[cell] = 0.5 * cells[cell] + 1;
    }
  }
}

static void exchange_halos(void) {
  MPI_Request requests[2];
  MPI_Irecv(in, HALO, MPI_DOUBLE, left, 0, MPI_COMM_WORLD, &requests[0]);
  MPI_Isend(out, HALO, MPI_DOUBLE, right, 0, MPI_COMM_WORLD, &requests[1]);
#ifdef EARLY_WAIT
  MPI_Waitall(2, requests, MPI_STATUSES_IGNORE); /* EARLY_WAIT */
  work(4);
#else
  work(4);
  MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
#endif
}

static void sweep(void) {
#if defined CHAIN
  MPI_Recv(in, 1, MPI_DOUBLE, rank > 0 ? left : MPI_PROC_NULL, 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE); /* CHAIN */
  work(4);
  MPI_Send(out, 1, MPI_DOUBLE, right > 0 ? right : MPI_PROC_NULL, 1, MPI_COMM_WORLD);
#elif defined SENDRECV
  MPI_Sendrecv(out, 1, MPI_DOUBLE, right, 1, in, 1, MPI_DOUBLE, left, 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  work(4);
#else
  MPI_Request requests[2];
  MPI_Irecv(in, 1, MPI_DOUBLE, left, 1, MPI_COMM_WORLD, &requests[0]);
  MPI_Isend(out, 1, MPI_DOUBLE, right, 1, MPI_COMM_WORLD, &requests[1]);
  MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
  work(4);
#endif
}

/* The two phases are uneven, and even each other out. */
static void react(int step) {
  work(rank % 2 == 0 ? 3 : 1);
#ifdef BARRIER
  MPI_Barrier(MPI_COMM_WORLD); /* BARRIER */
#endif
  work(rank % 2 == 0 ? 1 : 3);
#ifdef MOVING
  work(step % ranks == rank ? 2 * ranks : 0);
#else
  work(2);
#endif
  MPI_Allreduce(out, in, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD); /* MOVING */
#ifdef IDLE_BARRIER
  MPI_Barrier(MPI_COMM_WORLD);
#endif
}

int main(int count, char **arguments) {
  MPI_Init(&count, &arguments);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  left = (rank + ranks - 1) % ranks;
  right = (rank + 1) % ranks;
  MPI_Barrier(MPI_COMM_WORLD);
  double start = MPI_Wtime();
  for (int step = atoi(arguments[1]); step > 0; step--) {
    exchange_halos();
    sweep();
    react(step);
  }
  if (count > 2 && rank == 0) {
    printf("%f\n", MPI_Wtime() - start);
  }
  return MPI_Finalize();
}
