/* A solver with OpenMP. Each macro is one change, and a comment names the line that it should be blamed on. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "change.h"

#ifdef RENAMED
#define relax smooth
#endif

enum { ROWS = 128, COLUMNS = 512, BODIES = 512 };

static double old[ROWS][COLUMNS], new[ROWS][COLUMNS], place[BODIES], force[BODIES];
double weight = 0.25, divisor = 4;

static inline void relax_a_row(int row) {
  for (int column = 1; column < COLUMNS - 1; column++) {
    double sum = old[row][column - 1] + 2 * old[row][column] + old[row][column + 1];
#ifdef DIVISION
    new[row][column] = sum / divisor; /* DIVISION */
#else
    new[row][column] = sum * weight;
#endif
  }
}

static inline void heat_a_row(int row) {
  for (int column = 0; column < COLUMNS; column++) {
    old[row][column] = 0.5 * new[row][column] + 1;
  }
}

static __attribute__((noinline)) void relax(void) {
#if defined DYNAMIC
#pragma omp parallel for schedule(dynamic, 4)
#elif defined TWO_THREADS
#pragma omp parallel for num_threads(2) /* TWO_THREADS */
#elif !defined LOST_LOOP
#pragma omp parallel for
#endif
  for (int row = 0; row < ROWS; row++) {
#ifdef CRITICAL
#pragma omp critical /* CRITICAL */
#endif
    relax_a_row(row);
#ifdef MERGED
    heat_a_row(row);
#endif
  }
}

static __attribute__((noinline)) void heat(void) {
#ifndef MERGED
#pragma omp parallel for
  for (int row = 0; row < ROWS; row++) {
    heat_a_row(row);
  }
#endif
}

static __attribute__((noinline)) void attract(void) {
#ifdef STATIC
#pragma omp parallel for schedule(static) /* STATIC */
#else
#pragma omp parallel for schedule(dynamic, 4)
#endif
  for (int one = BODIES - 1; one >= 0; one--) {
    double sum = 0;
    for (int other = 0; other < one; other++) {
      sum += (place[one] - place[other]) * place[other];
    }
    force[one] = sum;
  }
}

static __attribute__((noinline)) double energy(void) {
  double sum = 0;
#if defined ATOMIC || defined OWN_SUMS
#pragma omp parallel
#else
#pragma omp parallel reduction(+ : sum)
#endif
  {
    double own = 0;
#pragma omp for nowait
    for (int row = 0; row < ROWS; row++) {
      for (int column = 0; column < COLUMNS; column += 8) {
#ifdef ATOMIC
#pragma omp atomic /* ATOMIC */
        sum += old[row][column];
#else
        own += old[row][column];
#endif
      }
    }
#ifdef OWN_SUMS
#pragma omp critical
#endif
#ifndef ATOMIC
    sum += own;
#endif
  }
  return sum;
}

int main(int count, char **arguments) {
  struct timespec start, end;
  double sum = 0;
  for (int body = 0; body < BODIES; body++) {
    place[body] = body;
  }
  clock_gettime(CLOCK_MONOTONIC, &start);
  for (int step = atoi(arguments[1]); step > 0; step--) {
    relax();
    heat();
    attract();
    sum += energy() + force[BODIES - 1];
  }
  clock_gettime(CLOCK_MONOTONIC, &end);
  if (count > 2) {
    printf("%f\n", end.tv_sec - start.tv_sec + 1e-9 * (end.tv_nsec - start.tv_nsec));
  }
  return sum == 0;
}
