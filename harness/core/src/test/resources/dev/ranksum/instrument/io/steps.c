/* A solver in outline: one rank reads a table, and each writes its results step by step. */
#include <limits.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static int rank;
static double table[64];

static void read_table(void) {
  if (rank == 0) {
    FILE *file = fopen("table.dat", "r");
    fread(table, sizeof *table, 64, file);
    fclose(file);
  }
  MPI_Bcast(table, 64, MPI_DOUBLE, 0, MPI_COMM_WORLD);
}

static void write_step(FILE *out, int step) {
  fprintf(out, "%4d %20.12e %20.12e\n", step, table[step % 64], 0.5 * step);
  /* after a step */
}

int main(int argc, char **argv) {
  char name[32], folder[PATH_MAX];
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  read_table();
  sprintf(name, "out-%d.dat", rank);
  FILE *out = fopen(name, "w");
  fprintf(out, "in %s on %s after %.1f s\n", realpath(".", folder), "a", 0.5);
  for (int step = 0; step < 200; step++) {
    printf("step %d\n", step);
    write_step(out, step);
  }
  fclose(out);

  MPI_File shared;
  MPI_File_open(MPI_COMM_WORLD, "shared.dat", MPI_MODE_CREATE | MPI_MODE_WRONLY, MPI_INFO_NULL, &shared);
  MPI_File_write_at_all(shared, rank * sizeof table, table, 64, MPI_DOUBLE, MPI_STATUS_IGNORE);
  MPI_File_sync(shared);
  MPI_File_close(&shared);
  return MPI_Finalize();
}
