#include <stdio.h>
#include <stdlib.h>
#include "solver.h"

enum { BINS = 64 };

static double score(const double *u, int bin) {
  double sum = 0;
  for (int i = bin; i < CELLS; i += BINS) sum += u[i] * u[i];
  return sum;
}

static double tally(const double *u) {
  double *bins = calloc(BINS, sizeof *bins);
#pragma omp parallel for
  for (int bin = 0; bin < BINS; bin++) {
    bins[bin] = score(u, bin);
  }
  double sum = 0;
  for (int bin = 0; bin < BINS; bin++) sum += bins[bin];
  free(bins);
  return sum;
}

void run_tally(void) {
  double *u = new_field();
  for (int step = 0; step < STEPS; step++) printf("tally = %g\n", tally(u));
  free(u);
}
