/* The wave equation on a drum, in strips of rows. It writes wave.nc as it goes, and its state at the end.
   Usage: wave LAST_STEP [--resume] */
#include <stdio.h>
#include <stdlib.h>

#include "netcdf.h"

enum { ROWS = 36, COLUMNS = 60, WRITE_EVERY = 20 };

/* Rows 1 to count are the rank's own, with a halo on either side. */
static double height[ROWS + 2][COLUMNS], speed[ROWS + 2][COLUMNS];
static int rank, size, first, count;

static void strike(void) {
  for (int row = 1; row <= count; row++) {
    for (int column = 0; column < COLUMNS; column++) {
      double y = (first + row - 15) / 6.0, x = (column - 22) / 6.0, inside = 1 - x * x - y * y;
      height[row][column] = inside > 0 ? inside * inside : 0;
    }
  }
}

static void exchange_halos(void) {
  int below = rank > 0 ? rank - 1 : MPI_PROC_NULL, above = rank < size - 1 ? rank + 1 : MPI_PROC_NULL;
  MPI_Sendrecv(height[1], COLUMNS, MPI_DOUBLE, below, 0, height[count + 1], COLUMNS, MPI_DOUBLE, above, 0,
               MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  MPI_Sendrecv(height[count], COLUMNS, MPI_DOUBLE, above, 1, height[0], COLUMNS, MPI_DOUBLE, below, 1,
               MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static void advance(void) {
  for (int row = 1; row <= count; row++) {
    for (int column = 1; column < COLUMNS - 1; column++) {
      speed[row][column] += 0.1 * (height[row - 1][column] + height[row + 1][column] + height[row][column - 1] +
                                   height[row][column + 1] - 4 * height[row][column]);
    }
  }
  for (int row = 1; row <= count; row++) {
    for (int column = 1; column < COLUMNS - 1; column++) height[row][column] += speed[row][column];
  }
}

static MPI_File open_file(const char *name, int mode) {
  MPI_File file;
  if (MPI_File_open(MPI_COMM_WORLD, name, mode, MPI_INFO_NULL, &file) != MPI_SUCCESS) {
    fprintf(stderr, "wave: cannot open %s\n", name);
    MPI_Abort(MPI_COMM_WORLD, 1);
  }
  return file;
}

static MPI_Offset place_in_state(int array) { return 8 + 8 * (MPI_Offset)(array * ROWS + first) * COLUMNS; }

static void save(int step) {
  MPI_File file = open_file("wave.state", MPI_MODE_CREATE | MPI_MODE_WRONLY);
  MPI_File_write_at_all(file, 0, &step, rank == 0, MPI_INT, MPI_STATUS_IGNORE);
  MPI_File_write_at_all(file, place_in_state(0), height[1], count * COLUMNS, MPI_DOUBLE, MPI_STATUS_IGNORE);
  MPI_File_write_at_all(file, place_in_state(1), speed[1], count * COLUMNS, MPI_DOUBLE, MPI_STATUS_IGNORE);
  MPI_File_close(&file);
}

static int resume(void) {
  int step;
  MPI_File file = open_file("wave.state", MPI_MODE_RDONLY);
  MPI_File_read_at_all(file, 0, &step, 1, MPI_INT, MPI_STATUS_IGNORE);
  MPI_File_read_at_all(file, place_in_state(0), height[1], count * COLUMNS, MPI_DOUBLE, MPI_STATUS_IGNORE);
  MPI_File_read_at_all(file, place_in_state(1), speed[1], count * COLUMNS, MPI_DOUBLE, MPI_STATUS_IGNORE);
  MPI_File_close(&file);
  return step;
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  if (argc < 2 || size > ROWS) {
    fprintf(stderr, "usage: wave LAST_STEP [--resume], on at most %d ranks\n", ROWS);
    MPI_Abort(MPI_COMM_WORLD, 2);
  }
  first = ROWS * rank / size;
  count = ROWS * (rank + 1) / size - first;

  int step = 0, last = atoi(argv[1]);
  if (argc > 2) {
    step = resume();
  } else {
    strike();
  }
  MPI_File output = open_file("wave.nc", MPI_MODE_CREATE | MPI_MODE_WRONLY);
  while (step < last) {
    exchange_halos();
    advance();
    if (++step % WRITE_EVERY == 0) {
      write_cells(output, ((step / WRITE_EVERY - 1) * ROWS + first) * COLUMNS, height[1], count * COLUMNS);
    }
  }
  if (rank == 0) write_header(output, "height", step / WRITE_EVERY, ROWS, COLUMNS);
  MPI_File_close(&output);
  save(step);
  MPI_Finalize();
  return 0;
}
