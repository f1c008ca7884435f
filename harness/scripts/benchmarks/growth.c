/* A solver on a ring of cells. Each macro makes one change to it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef RENAMED
#define relax smooth
#endif
#ifdef INLINED
#define KEPT static inline
#else
#define KEPT __attribute__((noinline))
#endif

enum { STEPS = 2000 };
static volatile long sink;

KEPT void relax(const double *old, double *next, long from, long to) {
  for (long i = from; i < to; i++) next[i] = 0.25 * old[i - 1] + 0.5 * old[i] + 0.25 * old[i + 1];
}

void find_twins(const long *ids, long cells) {
  for (long i = 0; i < cells; i += 64)
    for (long j = 0; j < i; j++)
      if (ids[i] == ids[j]) sink++;
}

void insertion_sort(long *ids, long count) {
  for (long i = 1; i < count; i++) {
    long id = ids[i], j = i;
    for (; j > 0 && ids[j - 1] > id; j--) ids[j] = ids[j - 1];
    ids[j] = id;
  }
}

void scan_for_faces(const long *ids, long cells) {
  for (long face = 0; face * face < cells; face++)
    for (long i = 0; i < cells; i++)
      if (ids[i] == -face) sink++;
}

void connect_blocks(long cells) {
  long blocks = cells / 40;
  char *volatile table = malloc(blocks * blocks);
  memset(table, 1, blocks * blocks);
  sink += table[sink % blocks];
  free(table);
}

void descend_tree(long cells) {
  for (long i = 0; i < cells; i++)
    for (long width = 1; width < cells; width *= 2) sink++;
}

int main(int argc, char **argv) {
  long cells = argc > 1 ? atol(argv[1]) : 0;
  double *old = malloc((cells + 2) * sizeof *old), *next = malloc((cells + 2) * sizeof *next);
  long *ids = malloc(cells * sizeof *ids);
  for (long i = 0; i < cells; i++) {
    ids[i] = rand();
    old[i + 1] = 1 + i % 7;
  }
#if defined TWINS
  find_twins(ids, cells);
#elif defined INSERTION
  insertion_sort(ids, cells / 8);
#elif defined FACES
  scan_for_faces(ids, cells);
#elif defined TABLE
  connect_blocks(cells);
#elif defined TREE
  descend_tree(cells);
#elif defined FIXED
  for (long i = 0; i < 5000; i++) sink += i;
#elif defined LINEAR
  for (long i = 0; i < 8 * cells; i++) sink += i;
#endif
  for (int step = 0; step < STEPS; step++) {
    old[0] = old[cells];
    old[cells + 1] = old[1];
#ifdef SPLIT
    relax(old, next, 1, cells / 2);
    relax(old, next, cells / 2, cells + 1);
#else
    relax(old, next, 1, cells + 1);
#endif
    double *swap = old;
    old = next;
    next = swap;
  }
  printf("%f\n", old[1]);
  free(old);
  free(next);
  free(ids);
  return 0;
}
