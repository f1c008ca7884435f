/* Sound uses of MPI that Memcheck alone would report, and then four true defects. */
#include <mpi.h>
#include <stdlib.h>
#include <string.h>
#define LARGE 40000
struct padded { char flag; double value; };
static volatile int sink;
static void use(double value) { if (value > 0.5) sink++; }

static void sound(int rank) {
  for (int count = 4; count <= LARGE; count *= LARGE / 4) {
    struct padded *out = malloc(count * sizeof *out), *in = malloc(count * sizeof *in);
    double *sums = malloc(count * sizeof *sums), *ones = malloc(count * sizeof *ones);
    for (int i = 0; i < count; i++) out[i].flag = out[i].value = ones[i] = 1;
    MPI_Sendrecv(out, count * sizeof *out, MPI_BYTE, !rank, 0, in, count * sizeof *in, MPI_BYTE, !rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Bcast(out, count * sizeof *out, MPI_BYTE, 0, MPI_COMM_WORLD);
    MPI_Bcast(rank ? ones : sums, count, MPI_DOUBLE, 1, MPI_COMM_WORLD);
    MPI_Allreduce(rank ? ones : sums, out, count, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
    double *put = malloc(count * sizeof *put);
    MPI_Win window;
    MPI_Win_create(put, count * sizeof *put, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &window);
    MPI_Win_fence(0, window);
    MPI_Put(ones, count, MPI_DOUBLE, !rank, 0, count, MPI_DOUBLE, window);
    MPI_Win_fence(0, window);
    MPI_Win_free(&window);
#pragma omp parallel for num_threads(2)
    for (int i = 0; i < count; i++) use(in[i].value + ((double *)out)[i] + put[i]);
  }
}

static void faulty(int rank, int count) {
  double *few = calloc(count, sizeof *few), enough[64];
  if (rank == 1) MPI_Send(few, count + 1, MPI_DOUBLE, 0, 0, MPI_COMM_WORLD);
  if (rank == 0) MPI_Recv(enough, 64, MPI_DOUBLE, 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  memcpy(enough, few, (count + 1) * sizeof *few);
  use(enough[0]);
  double *unset = malloc(count * sizeof *unset);
  if (unset[1] > 0) sink++;
  free(few);
  sink = few[2];
}

int main(int argc, char **argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  sound(rank);
  faulty(rank, atoi(argv[1]));
  /* One rank ends late, as on a busy machine. */
  for (double start = MPI_Wtime(); rank == 1 && MPI_Wtime() < start + 0.2;) {}
  return MPI_Finalize();
}
