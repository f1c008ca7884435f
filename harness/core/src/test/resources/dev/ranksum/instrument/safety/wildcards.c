/* Uses of MPI_ANY_SOURCE on three ranks. Rank 2 is late, so that a plain launch has one order. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define ANY MPI_ANY_SOURCE
#define WORLD MPI_COMM_WORLD
#define TASKS 12

static int rank;

static void pass(int from, int to) {
  if (rank == from) MPI_Send(&rank, 1, MPI_INT, to, 99, WORLD);
  if (rank == to) MPI_Recv(&from, 1, MPI_INT, from, 99, WORLD, MPI_STATUS_IGNORE);
}

static void send_late(const void *value, MPI_Datatype type, int tag) {
  if (rank == 2) usleep(100000);
  MPI_Send(value, 1, type, 0, tag, WORLD);
}

/* Each kind of call takes both ranks' messages. Without sorting, the answer is their order. */
static void take_both(int sorts) {
  const char *names[] = {"recv", "irecv", "sendrecv", "probe", "iprobe", "mprobe", "posted"};
  for (int way = 0; way < 7; way++) {
    int got[2] = {0, 0}, is_there = 0;
    MPI_Request requests[2] = {MPI_REQUEST_NULL, MPI_REQUEST_NULL};
    MPI_Status status;
    MPI_Message message;
    for (int i = 0; i < 2 && rank == 0; i++) {
      if (way == 0) MPI_Recv(got + i, 1, MPI_INT, ANY, way, WORLD, &status);
      if (way == 1) MPI_Irecv(got + i, 1, MPI_INT, ANY, way, WORLD, requests + i);
      if (way == 2) MPI_Sendrecv(NULL, 0, MPI_INT, MPI_PROC_NULL, 0, got + i, 1, MPI_INT, ANY, way, WORLD, &status);
      if (way == 3) MPI_Probe(ANY, way, WORLD, &status);
      for (is_there = 0; way == 4 && !is_there;) MPI_Iprobe(ANY, way, WORLD, &is_there, &status);
      if (way == 3 || way == 4) MPI_Recv(got + i, 1, MPI_INT, status.MPI_SOURCE, way, WORLD, &status);
      if (way == 5) MPI_Mprobe(ANY, way, WORLD, &message, &status);
      if (way == 5) MPI_Mrecv(got + i, 1, MPI_INT, &message, &status);
      if (way == 6) MPI_Irecv(got + i, 1, MPI_INT, ANY, way, WORLD, requests + i);
    }
    if (way == 6) MPI_Barrier(WORLD);
    if (rank > 0) send_late(&rank, MPI_INT, way);
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
    if (rank == 0) printf("%s = %d\n", names[way], sorts ? got[0] * got[1] : 10 * got[0] + got[1]);
    if (way == 5) MPI_Barrier(WORLD);
  }
}

/* The order of the sum moves its last bits. */
static void farm(void) {
  double part = 0, total = 0;
  int task = 0;
  MPI_Status status;
  for (int next = 1; rank == 0 && next <= TASKS + 2; next++) {
    MPI_Recv(&part, 1, MPI_DOUBLE, ANY, MPI_ANY_TAG, WORLD, &status);
    total += part;
    MPI_Send(&next, 1, MPI_INT, status.MPI_SOURCE, 0, WORLD);
  }
  while (rank > 0 && task <= TASKS) {
    part = task == 0 ? 0 : 1.0 / task;
    MPI_Sendrecv(&part, 1, MPI_DOUBLE, 0, 20, &task, 1, MPI_INT, 0, 0, WORLD, &status);
  }
  if (rank == 0) printf("farm = %.17g\n", total);
}

/* Both ranks send, but a message or a barrier lies between. */
static void take_in_turn(void) {
  int got = 0;
  for (int turn = 0; turn < 3; turn++) {
    if (rank == 1 + turn % 2) MPI_Send(&rank, 1, MPI_INT, 0, 0, WORLD);
    if (rank == 0) MPI_Recv(&got, 1, MPI_INT, ANY, 0, WORLD, MPI_STATUS_IGNORE);
    if (turn == 0) pass(0, 2);
    if (turn == 1) MPI_Barrier(WORLD);
  }
  if (rank == 0) printf("last = %d\n", got);
}

/* The receive should name the source that the probe has given. */
static void trust_the_probe(void) {
  int got = 0, wrong = 0;
  MPI_Status status;
  if (rank > 0) MPI_Send(&rank, 1, MPI_INT, 0, 0, WORLD);
  for (int i = 0; i < 2 && rank == 0; i++) {
    MPI_Probe(ANY, 0, WORLD, &status);
    MPI_Recv(&got, 1, MPI_INT, ANY, 0, WORLD, MPI_STATUS_IGNORE);
    wrong += got != status.MPI_SOURCE;
  }
  if (rank == 0) printf("mistaken = %d\n", wrong);
}

int main(int argc, char **argv) {
  int first = 0, second = 0;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(WORLD, &rank);
  if (strcmp(argv[1], "right") == 0) {
    take_both(1);
    MPI_Barrier(WORLD);
    farm();
  } else if (strcmp(argv[1], "each") == 0) {
    take_both(0);
    trust_the_probe();
  } else if (strcmp(argv[1], "turns") == 0) {
    take_in_turn();
  } else if (rank > 0) {
    /* A launch that is not steered has the same order on a busy machine too. */
    while (rank == 2 && getenv("RANKSUM_ORDER") == NULL && access("taken", F_OK) != 0) usleep(1000);
    send_late(&rank, MPI_INT, 0);
  } else {
    MPI_Recv(&first, 1, MPI_INT, ANY, 0, WORLD, MPI_STATUS_IGNORE); /* first */
    fclose(fopen("taken", "w"));
    MPI_Recv(&second, 1, MPI_INT, strcmp(argv[1], "stuck") == 0 ? 2 : 3 - first, 0, WORLD, MPI_STATUS_IGNORE); /* second */
    printf("total = %d\n", first + 2 * second);
  }
  return MPI_Finalize();
}
