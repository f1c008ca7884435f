#include <stdlib.h>
#ifdef PARALLEL
#include <mpi.h>
#endif

static volatile long sink;

static void find_twins(int cells) {
  for (long pair = 0; pair < (long)cells * cells / 400; pair++) sink += pair;
}

static void SOLVE(int cells) {
  for (long i = 0; i < 1000L * cells; i++) sink += i;
}

int main(int argc, char **argv) {
  int size = atoi(argv[1]);
#ifdef PARALLEL
  MPI_Init(&argc, &argv);
  char *field = calloc(1, 1 << 20);
  char *owners = calloc(GROWS ? size : 1, 512);
  free(owners);
  free(field);
  MPI_Finalize();
#else
  SOLVE(size);
  if (GROWS) find_twins(size);
#endif
  return 0;
}
