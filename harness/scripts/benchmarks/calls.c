/* Prints the nanoseconds of an MPI_Allreduce on MPI_COMM_SELF and of a clock_gettime, and the peak memory in kB.
 * Usage: calls COUNT */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return 1e9 * time.tv_sec + time.tv_nsec;
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  long count = atol(argv[1]);
  double value = 1;
  double sum;
  struct timespec time;
  struct rusage usage;

  double start = now();
  for (long i = 0; i < count; i++) {
    MPI_Allreduce(&value, &sum, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_SELF);
  }
  double middle = now();
  for (long i = 0; i < count; i++) {
    clock_gettime(CLOCK_MONOTONIC, &time);
  }
  double end = now();
  getrusage(RUSAGE_SELF, &usage);
  printf("%f %f %ld\n", (middle - start) / count, (end - middle) / count, usage.ru_maxrss);
  return MPI_Finalize();
}
