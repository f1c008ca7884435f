#include <assert.h>
#include <stdlib.h>
#include "solver.h"

static double total_heat(const double *u) {
  double sum = 0;
  for (int i = 0; i < CELLS; i++) sum += u[i];
  return sum;
}

void check_answer(void) {
  double *u = new_field();
  relax(u);
  double heat = total_heat(u);
  assert(heat == 100015000);
  free(u);
}
