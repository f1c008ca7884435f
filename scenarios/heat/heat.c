/* The heat equation on a square plate whose top edge is held hot.
 * Each rank owns a strip of rows, and swaps its edge rows with its neighbours before each step.
 * Usage: heat CELLS STEPS */
#include <math.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

/* The residual is summed over all ranks once in this many steps. */
#define CHECK_EVERY 20

struct strip {
  int rows;  /* without the two halo rows */
  int width; /* with the two boundary columns */
  int above;
  int below;
  double *now;
  double *next;
};

static double *row(const struct strip *strip, double *field, int index) {
  return field + (size_t)index * strip->width;
}

static struct strip make_strip(int cells, int rank, int ranks) {
  struct strip strip = {
      .rows = cells / ranks + (rank < cells % ranks),
      .width = cells + 2,
      .above = rank > 0 ? rank - 1 : MPI_PROC_NULL,
      .below = rank < ranks - 1 ? rank + 1 : MPI_PROC_NULL,
  };
  size_t size = (size_t)(strip.rows + 2) * strip.width;
  strip.now = calloc(size, sizeof(double));
  strip.next = calloc(size, sizeof(double));
  if (strip.now == NULL || strip.next == NULL) {
    fprintf(stderr, "heat: out of memory\n");
    MPI_Abort(MPI_COMM_WORLD, 1);
  }
  for (int column = 0; rank == 0 && column < strip.width; column++) {
    strip.now[column] = strip.next[column] = 100.0;
  }
  return strip;
}

static void exchange_halos(const struct strip *strip) {
  const int neighbours[2] = {strip->above, strip->below};
  const int edges[2] = {1, strip->rows};
  const int halos[2] = {0, strip->rows + 1};
  MPI_Request requests[4];
  MPI_Status statuses[4];
  int count = 0;
  for (int side = 0; side < 2; side++) {
    if (neighbours[side] != MPI_PROC_NULL) {
      MPI_Irecv(row(strip, strip->now, halos[side]), strip->width, MPI_DOUBLE, neighbours[side], 0,
                MPI_COMM_WORLD, &requests[count++]);
      MPI_Isend(row(strip, strip->now, edges[side]), strip->width, MPI_DOUBLE, neighbours[side], 0,
                MPI_COMM_WORLD, &requests[count++]);
    }
  }
  if (count > 0) {
    MPI_Waitall(count, requests, statuses);
  }
}

/* One Jacobi step. Returns the sum of the squared changes in this strip. */
static double relax(struct strip *strip) {
  double change = 0;
  for (int i = 1; i <= strip->rows; i++) {
    const double *up = row(strip, strip->now, i - 1);
    const double *here = row(strip, strip->now, i);
    const double *down = row(strip, strip->now, i + 1);
    double *result = row(strip, strip->next, i);
    for (int j = 1; j < strip->width - 1; j++) {
      result[j] = 0.25 * (up[j] + down[j] + here[j - 1] + here[j + 1]);
      change += (result[j] - here[j]) * (result[j] - here[j]);
    }
  }
  double *old = strip->now;
  strip->now = strip->next;
  strip->next = old;
  return change;
}

static double sum_over_ranks(double value) {
  double sum;
  MPI_Allreduce(&value, &sum, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  return sum;
}

int main(int argc, char **argv) {
  int rank;
  int ranks;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  int cells = argc == 3 ? atoi(argv[1]) : 0;
  int steps = argc == 3 ? atoi(argv[2]) : 0;
  if (cells < ranks || steps < 1) {
    fprintf(stderr, "usage: heat CELLS STEPS, with at least one row of cells for each rank\n");
    MPI_Abort(MPI_COMM_WORLD, 2);
  }

  struct strip strip = make_strip(cells, rank, ranks);
  double residual = 0;
  MPI_Barrier(MPI_COMM_WORLD);
  for (int step = 1; step <= steps; step++) {
    exchange_halos(&strip);
    double change = relax(&strip);
    if (step % CHECK_EVERY == 0 || step == steps) {
      residual = sqrt(sum_over_ranks(change));
    }
  }
  if (rank == 0) {
    printf("finished after %d steps\n", steps);
    printf("residual = %.12e\n", residual);
  }
  free(strip.now);
  free(strip.next);
  return MPI_Finalize();
}
