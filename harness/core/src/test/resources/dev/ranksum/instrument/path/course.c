/* Ranks that exchange and work in the way that the file "mode" names. A letter after the mode
 * changes the timing, and nothing else. */
#include <assert.h>
#include <mpi.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define UNIT 20000
#define SIZE (1 << 18)

static int rank, ranks, left, right;
static char out[SIZE], in[SIZE], mode[32], timing;

static __attribute__((noinline)) void work(int units) {
  for (volatile int turn = 0; turn < units * UNIT; turn++) {
  }
}

/* Each timing has other ranks come late. */
static void dawdle(void) {
  usleep(1 + (timing == 'a' ? rank : ranks - rank) * 20000);
}

static void halo(void) {
  MPI_Request requests[2];
  if (strcmp(mode, "chain") == 0) {
    MPI_Recv(in, 8, MPI_CHAR, rank > 0 ? left : MPI_PROC_NULL, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE); /* chain */
    work(4);
    MPI_Send(out, 8, MPI_CHAR, right > 0 ? right : MPI_PROC_NULL, 0, MPI_COMM_WORLD);
    return;
  }
  MPI_Irecv(in, SIZE, MPI_CHAR, left, 0, MPI_COMM_WORLD, &requests[0]);
  MPI_Isend(out, SIZE, MPI_CHAR, right, 0, MPI_COMM_WORLD, &requests[1]);
  if (strcmp(mode, "early") == 0) {
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE); /* early */
  }
  work(strcmp(mode, "more") == 0 ? 6 : 4);
  MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
}

static void farm(void) {
  int task = 0;
  MPI_Status status;
  for (int next = 1; rank == 0 && next < 24 + ranks; next++) {
    MPI_Recv(&task, 1, MPI_INT, MPI_ANY_SOURCE, 1, MPI_COMM_WORLD, &status);
    task = next <= 24 ? 1 + next * 7 % 5 : 0;
    MPI_Send(&task, 1, MPI_INT, status.MPI_SOURCE, 2, MPI_COMM_WORLD);
  }
  while (rank > 0) {
    dawdle();
    MPI_Send(&task, 1, MPI_INT, 0, 1, MPI_COMM_WORLD);
    MPI_Recv(&task, 1, MPI_INT, 0, 2, MPI_COMM_WORLD, &status);
    if (task == 0) {
      break;
    }
    work(task);
  }
}

/* The ranks get there one after another, and the first works on each message for another time. */
static void fan_in(int how) {
  MPI_Request requests[8];
  MPI_Status status;
  int values[8], which, done = 0;
  if (rank > 0) {
    work(2 * rank);
    dawdle();
    MPI_Send(&rank, 1, MPI_INT, 0, 3 + how, MPI_COMM_WORLD);
    return;
  }
  for (int peer = 1; how > 0 && peer < ranks; peer++) {
    MPI_Irecv(&values[peer], 1, MPI_INT, peer, 3 + how, MPI_COMM_WORLD, &requests[peer - 1]);
  }
  for (int turn = 0; done < ranks - 1; turn++) {
    int has_come = 1;
    if (how == 0) {
      MPI_Probe(MPI_ANY_SOURCE, 3, MPI_COMM_WORLD, &status);
      MPI_Recv(values, 1, MPI_INT, status.MPI_SOURCE, 3, MPI_COMM_WORLD, &status);
    } else if (how == 1) {
      MPI_Waitany(ranks - 1, requests, &which, &status);
    } else if ((has_come = requests[turn % (ranks - 1)] != MPI_REQUEST_NULL)) {
      MPI_Test(&requests[turn % (ranks - 1)], &has_come, &status);
    }
    if (has_come) {
      work(status.MPI_SOURCE);
      done++;
    }
  }
}

/* The work on each message differs, and more follows. Timing "b" has them come in the reverse order. */
static void drain(int how) {
  MPI_Request requests[8];
  int values[8], places[8], count = 1;
  if (rank > 0) {
    work(3 * rank);
    dawdle();
    MPI_Send(&rank, 1, MPI_INT, 0, 8, MPI_COMM_WORLD);
    return;
  }
  for (int peer = 1; peer < ranks; peer++) {
    MPI_Irecv(&values[peer - 1], 1, MPI_INT, peer, 8, MPI_COMM_WORLD, &requests[peer - 1]);
  }
  for (int done = 0; done < ranks - 1; done += count) {
    if (how == 0) {
      MPI_Waitsome(ranks - 1, requests, &count, places, MPI_STATUSES_IGNORE);
    } else {
      MPI_Testany(ranks - 1, requests, places, &count, MPI_STATUS_IGNORE);
    }
    for (int i = 0; i < count; i++) {
      work(values[places[i]]);
    }
  }
  work(4);
}

/* The first request of the list is only answered when the second has come. */
static void out_of_order(void) {
  MPI_Request requests[2];
  int which;
  if (rank == 0) {
    MPI_Irecv(in, 1, MPI_CHAR, 1, 0, MPI_COMM_WORLD, &requests[0]);
    MPI_Irecv(in + 1, 1, MPI_CHAR, 1, 1, MPI_COMM_WORLD, &requests[1]);
    MPI_Waitany(2, requests, &which, MPI_STATUS_IGNORE);
    assert(which == 1);
    MPI_Send(out, 1, MPI_CHAR, 1, 2, MPI_COMM_WORLD);
    MPI_Wait(&requests[0], MPI_STATUS_IGNORE);
  } else if (rank == 1) {
    MPI_Send(out, 1, MPI_CHAR, 0, 1, MPI_COMM_WORLD);
    MPI_Recv(in, 1, MPI_CHAR, 0, 2, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Send(out, 1, MPI_CHAR, 0, 0, MPI_COMM_WORLD);
  }
}

/* Tests between large or tiny parts of the work, and then a spin under a lock. */
static void test_and_spin(int parts, int turns) {
  MPI_Request requests[2];
  int done = 0;
  MPI_Irecv(in, SIZE, MPI_CHAR, left, 9, MPI_COMM_WORLD, &requests[0]);
  dawdle();
  MPI_Isend(out, SIZE, MPI_CHAR, right, 9, MPI_COMM_WORLD, &requests[1]);
  for (int part = 0; part < parts; part++) {
    for (volatile int turn = 0; turn < turns; turn++) {
    }
    if (!done) {
      MPI_Testall(2, requests, &done, MPI_STATUSES_IGNORE);
    }
  }
#pragma omp parallel num_threads(2)
#pragma omp master
  while (!done) {
#pragma omp critical
    MPI_Testall(2, requests, &done, MPI_STATUSES_IGNORE);
  }
}

static void polls(void) {
  MPI_Request requests[2];
  int done = 0;
  MPI_Irecv(in, SIZE, MPI_CHAR, left, 7, MPI_COMM_WORLD, &requests[0]);
  dawdle();
  MPI_Isend(out, SIZE, MPI_CHAR, right, 7, MPI_COMM_WORLD, &requests[1]);
  for (int part = 0; part < 4; part++) {
    work(1);
    MPI_Test(&requests[0], &done, MPI_STATUS_IGNORE);
  }
  MPI_Wait(&requests[0], MPI_STATUS_IGNORE);
  do {
    MPI_Test(&requests[1], &done, MPI_STATUS_IGNORE);
  } while (!done);
}

/* A persistent message passes the work on within each half, and each collective is as late as the last. */
static void halves(void) {
  MPI_Comm half;
  MPI_Request request;
  MPI_Comm_split(MPI_COMM_WORLD, rank % 2, rank, &half);
  if (rank < 2) {
    MPI_Send_init(out, 8, MPI_CHAR, 1, 0, half, &request);
  } else {
    MPI_Recv_init(in, 8, MPI_CHAR, 0, 0, half, &request);
  }
  for (int step = 0; step < 2; step++) {
    work(rank < 2 ? 3 : 0);
    MPI_Start(&request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    work(rank < 2 ? 0 : 3);
    MPI_Request all;
    MPI_Iallreduce(out, in, 8, MPI_BYTE, MPI_BOR, half, &all);
    MPI_Wait(&all, MPI_STATUS_IGNORE);
  }
  MPI_Request_free(&request);
  MPI_Comm_free(&half);
}

/* Each test must succeed at once. For the last, only the MPI's own ways promise that. */
static void sure_tests(int counts_on_the_mpi) {
  MPI_Request requests[5] = {MPI_REQUEST_NULL};
  int is_done = 0;
  MPI_Recv_init(in, 1, MPI_CHAR, left, 0, MPI_COMM_WORLD, &requests[1]);
  MPI_Test(&requests[0], &is_done, MPI_STATUS_IGNORE);
  assert(is_done);
  MPI_Test(&requests[1], &is_done, MPI_STATUS_IGNORE);
  assert(is_done);
  MPI_Request_free(&requests[1]);
  MPI_Irecv(in, 1, MPI_CHAR, MPI_PROC_NULL, 0, MPI_COMM_WORLD, &requests[2]);
  MPI_Test(&requests[2], &is_done, MPI_STATUS_IGNORE);
  assert(is_done);
  MPI_Irecv(in, 1, MPI_CHAR, left, 1, MPI_COMM_WORLD, &requests[3]);
  MPI_Cancel(&requests[3]);
  MPI_Test(&requests[3], &is_done, MPI_STATUS_IGNORE);
  assert(is_done);
  MPI_Send(out, 1, MPI_CHAR, right, 2, MPI_COMM_WORLD);
  MPI_Probe(left, 2, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  MPI_Irecv(in, 1, MPI_CHAR, left, 2, MPI_COMM_WORLD, &requests[4]);
  for (is_done = counts_on_the_mpi; !is_done;) {
    MPI_Request_get_status(requests[4], &is_done, MPI_STATUS_IGNORE);
  }
  MPI_Test(&requests[4], &is_done, MPI_STATUS_IGNORE);
  assert(is_done);
}

static void one_sided(void) {
  MPI_Win window;
  MPI_Win_create(in, 8, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &window);
  MPI_Win_fence(0, window);
  work(1);
  MPI_Win_fence(0, window);
  MPI_Win_free(&window);
}

int main(int count, char **arguments) {
  MPI_Init(&count, &arguments);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  left = (rank + ranks - 1) % ranks;
  right = (rank + 1) % ranks;
  FILE *file = fopen(arguments[1], "r");
  if (file == NULL || fscanf(file, "%31s %c", mode, &timing) < 1) {
    return 1;
  }
  if (strcmp(mode, "choices") == 0) {
    farm();
    for (int how = 0; how < 3; how++) {
      MPI_Barrier(MPI_COMM_WORLD);
      fan_in(how);
    }
    MPI_Barrier(MPI_COMM_WORLD);
    polls();
    for (int how = 0; how < 2; how++) {
      MPI_Barrier(MPI_COMM_WORLD);
      drain(how);
      MPI_Barrier(MPI_COMM_WORLD);
      test_and_spin(how == 0 ? 4 : 400, how == 0 ? 5000 : 50);
    }
    halves();
  } else if (strcmp(mode, "sure") == 0) {
    sure_tests(timing == 'a');
    if (timing != 'a') {
      out_of_order();
    }
  } else if (strcmp(mode, "window") == 0) {
    one_sided();
  } else {
    for (int step = 0; step < 4; step++) {
      halo();
      MPI_Allreduce(out, in, 8, MPI_BYTE, MPI_BOR, MPI_COMM_WORLD);
    }
  }
  MPI_Finalize();
  return 0;
}
