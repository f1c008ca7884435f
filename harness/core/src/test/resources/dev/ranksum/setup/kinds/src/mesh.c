#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include "solver.h"

static double smooth(double *u) {
  double *old = malloc(CELLS * sizeof *old);
  for (int i = 0; i < CELLS; i++) old[i] = 0.5 * u[i];
  for (int i = 1; i < CELLS - 1; i++) u[i] = old[i - 1] + old[i + 1];
  free(old);
  return u[CELLS / 2];
}

static void write_step(FILE *out, double middle) {
  fprintf(out, "%g\n", middle);
  fflush(out);
}

void run_mesh(void) {
  double *u = new_field();
  FILE *out = fopen("steps.dat", "w");
  for (int step = 0; step < STEPS; step++) {
    double middle = smooth(u);
    relax(u);
    write_step(out, middle);
  }
  fclose(out);
  free(u);
}
