/* An MPI program that works once on rank 0. With an argument, it spawns itself in the way that this names.
 * With LAYER, it is a library that stands before MPI_Barrier. */
#include <mpi.h>
#include <string.h>

#include "turns.h"

#ifdef LAYER

TURNS(in_a_layer)

int MPI_Barrier(MPI_Comm comm) {
  in_a_layer();
  return PMPI_Barrier(comm);
}

#else

TURNS(in_a_rank)
TURNS(in_a_spawned_process)

int main(int count, char **arguments) {
  int rank;
  MPI_Comm other;
  MPI_Info info = MPI_INFO_NULL;
  int one = 1;
  MPI_Init(&count, &arguments);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_get_parent(&other);
  if (other != MPI_COMM_NULL) {
    in_a_spawned_process();
  } else if (rank == 0) {
    in_a_rank();
    MPI_Barrier(MPI_COMM_SELF);
    if (count > 1 && strcmp(arguments[1], "one") == 0) {
      MPI_Comm_spawn(arguments[0], MPI_ARGV_NULL, 1, info, 0, MPI_COMM_SELF, &other, MPI_ERRCODES_IGNORE);
    } else if (count > 1) {
      MPI_Comm_spawn_multiple(1, arguments, MPI_ARGVS_NULL, &one, &info, 0, MPI_COMM_SELF, &other,
                              MPI_ERRCODES_IGNORE);
    }
  }
  if (other != MPI_COMM_NULL) {
    MPI_Comm_disconnect(&other);
  }
  return MPI_Finalize();
}

#endif
