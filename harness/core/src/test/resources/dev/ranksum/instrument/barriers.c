/* Makes as many barriers as its first argument says. With a second argument, it aborts with that code.
 * With STUBS, it is a serial library in place of MPI. With WEAK, it is a program that asks whether it has an MPI. */
#if defined STUBS

int MPI_Init(int *count, char ***arguments) { return 0; }
int MPI_Barrier(int comm) { return 0; }
int MPI_Abort(int comm, int code) { return 0; }
int MPI_Finalize(void) { return 0; }

#elif defined WEAK

int MPI_Init(int *count, char ***arguments) __attribute__((weak));

int main(void) {
  return MPI_Init != 0;
}

#else

#include <mpi.h>
#include <stdlib.h>

int main(int count, char **arguments) {
  MPI_Init(&count, &arguments);
  for (int i = 0; i < atoi(arguments[1]); i++) {
    MPI_Barrier(MPI_COMM_WORLD);
  }
  if (count > 2) {
    MPI_Abort(MPI_COMM_WORLD, atoi(arguments[2]));
  }
  return MPI_Finalize();
}

#endif
