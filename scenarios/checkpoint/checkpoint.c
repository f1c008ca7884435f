/* Writes a field that is spread over the ranks to one file, and reads it back as a restart would.
 * Usage: checkpoint CELLS, the number of cells on each rank */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECKPOINTS 4
#define HEADER_BYTES 4096

static void save(MPI_File file, int step, const double *field, int cells, int rank) {
  if (rank == 0) {
    MPI_File_write_at(file, 0, &step, 1, MPI_INT, MPI_STATUS_IGNORE);
  }
  MPI_Offset at = HEADER_BYTES + (MPI_Offset)rank * cells * sizeof(double);
  MPI_File_write_at_all(file, at, field, cells, MPI_DOUBLE, MPI_STATUS_IGNORE);
}

/* Each rank restores its neighbour's part, so that the data must really have gone through the file. */
static double restore(double *field, int cells, int owner) {
  MPI_File file;
  MPI_File_open(MPI_COMM_WORLD, "field.dat", MPI_MODE_RDONLY, MPI_INFO_NULL, &file);
  MPI_Offset at = HEADER_BYTES + (MPI_Offset)owner * cells * sizeof(double);
  MPI_File_read_at_all(file, at, field, cells, MPI_DOUBLE, MPI_STATUS_IGNORE);
  MPI_File_close(&file);
  double sum = 0;
  for (int i = 0; i < cells; i++) {
    sum += field[i];
  }
  return sum;
}

int main(int argc, char **argv) {
  int rank;
  int ranks;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);
  int cells = argc == 2 ? atoi(argv[1]) : 0;
  double *field = cells > 0 ? malloc(cells * sizeof(double)) : NULL;
  if (field == NULL) {
    fprintf(stderr, "usage: checkpoint CELLS\n");
    return MPI_Abort(MPI_COMM_WORLD, 2);
  }

  for (int step = 1; step <= CHECKPOINTS; step++) {
    for (int i = 0; i < cells; i++) {
      field[i] = step + rank + i % 7;
    }
    MPI_File file;
    MPI_File_open(MPI_COMM_WORLD, "field.dat", MPI_MODE_CREATE | MPI_MODE_WRONLY, MPI_INFO_NULL, &file);
    save(file, step, field, cells, rank);
    MPI_File_close(&file);
  }

  double own = restore(field, cells, (rank + 1) % ranks);
  double checksum;
  MPI_Reduce(&own, &checksum, 1, MPI_DOUBLE, MPI_SUM, 0, MPI_COMM_WORLD);
  if (rank == 0) {
    printf("checksum = %.0f\n", checksum);
  }
  free(field);
  return MPI_Finalize();
}
