/* Changes its folder, if it is given one, before MPI starts. */
#include <mpi.h>
#include <unistd.h>

int main(int count, char **arguments) {
  if (count > 1 && chdir(arguments[1]) != 0) {
    return 1;
  }
  MPI_Init(&count, &arguments);
  for (volatile int turn = 0; turn < 1000000; turn++) {
  }
  MPI_Barrier(MPI_COMM_WORLD);
  return MPI_Finalize();
}
