#include <stdlib.h>
#include "solver.h"

double *new_field(void) {
  double *u = malloc(CELLS * sizeof *u);
  for (int i = 0; i < CELLS; i++) u[i] = i;
  return u;
}

void relax(double *u) {
#pragma omp parallel for
  for (int i = 0; i < CELLS; i++) u[i] = 0.5 * u[i] + 1;
}
