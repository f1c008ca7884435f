/* Times a ping-pong between ranks 0 and 1, and an all-reduce over all ranks, for growing messages.
 * A checksum of what arrived shows that the MPI library moved the right data.
 * Usage: messages TABLE.csv */
#include <mpi.h>
#include <stdio.h>

#define LARGEST_COUNT (1 << 18)
#define UNTIMED_ROUNDS 5

static int sent[LARGEST_COUNT];
static int received[LARGEST_COUNT];
static int rank;

static void ping_pong(int count) {
  if (rank == 0) {
    MPI_Send(sent, count, MPI_INT, 1, 0, MPI_COMM_WORLD);
    MPI_Recv(received, count, MPI_INT, 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  } else if (rank == 1) {
    MPI_Recv(received, count, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Send(received, count, MPI_INT, 0, 0, MPI_COMM_WORLD);
  }
}

static void all_reduce(int count) {
  MPI_Allreduce(sent, received, count, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
}

static void measure(FILE *table, const char *name, void (*operation)(int), int count) {
  int rounds = count <= 4096 ? 200 : 20;
  for (int i = 0; i < count; i++) {
    sent[i] = i % 1000 + rank + 1;
    received[i] = 0;
  }
  for (int round = 0; round < UNTIMED_ROUNDS; round++) {
    operation(count);
  }
  MPI_Barrier(MPI_COMM_WORLD);
  double start = MPI_Wtime();
  for (int round = 0; round < rounds; round++) {
    operation(count);
  }
  double seconds = (MPI_Wtime() - start) / rounds;
  long checksum = 0;
  for (int i = 0; i < count; i++) {
    checksum += received[i];
  }
  if (table != NULL) {
    fprintf(table, "%s,%zu,%.4f,%ld\n", name, count * sizeof(int), 1e6 * seconds, checksum);
  }
}

int main(int argc, char **argv) {
  int ranks;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  FILE *table = rank == 0 && argc == 2 ? fopen(argv[1], "w") : NULL;
  if (ranks < 2 || (rank == 0 && table == NULL)) {
    fprintf(stderr, "usage: messages TABLE.csv, on two ranks or more\n");
    MPI_Abort(MPI_COMM_WORLD, 2);
  }
  if (table != NULL) {
    fprintf(table, "region,size,time (us),checksum\n");
  }
  for (int count = 1; count <= LARGEST_COUNT; count *= 8) {
    measure(table, "ping-pong", ping_pong, count);
    measure(table, "all-reduce", all_reduce, count);
  }
  if (table != NULL) {
    fclose(table);
  }
  return MPI_Finalize();
}
