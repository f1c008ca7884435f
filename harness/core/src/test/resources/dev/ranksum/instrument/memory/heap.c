/* Uses the heap in the way that MODE names. */
#define _GNU_SOURCE
#include <malloc.h>
#include <pthread.h>
#include <pwd.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#ifdef WITH_MPI
#include <mpi.h>
#endif

#define MB 1000000
static void *volatile kept;

static int is(const char *mode) {
  return getenv("MODE") != NULL && strcmp(getenv("MODE"), mode) == 0;
}

static __attribute__((noinline)) void keep_history(size_t size) {
  kept = malloc(size); /* the leak */
}

static void *scratch(void *unused) {
  void *volatile block = malloc(MB);
  free(block);
  return NULL;
}

/* Each thread has ended before the next begins, or all begin before one is joined. */
static void threads(int at_once) {
  pthread_t ids[4];
  for (int i = 0; i < 4; i++) {
    pthread_create(&ids[i], NULL, scratch, NULL);
    if (!at_once) pthread_join(ids[i], NULL);
  }
  for (int i = 0; i < 4 && at_once; i++) pthread_join(ids[i], NULL);
}

static void family(void) {
  void *blocks[] = {malloc(1000), calloc(10, 100), realloc(malloc(1), 1000), aligned_alloc(8, 1000), memalign(64, 1000),
                    valloc(1000), NULL};
  if (posix_memalign(&blocks[6], 64, 1000) != 0) abort();
  for (int i = 0; i < 7; i++) kept = blocks[i];
  size_t page = 1 << 16;
  char *mapped = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mapped = mremap(mapped, 2 * page, 3 * page, MREMAP_MAYMOVE);
  munmap(mapped + page, page);
  kept = mmap(NULL, 1 << 30, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

/* A fork is ended while it waits. */
static void worker(void) {
  int ready[2];
  char byte = 0;
  if (pipe(ready) != 0) abort();
  pid_t child = fork();
  if (child == 0) {
    kept = malloc(MB);
    if (write(ready[1], &byte, 1) == 1) pause();
    _exit(1);
  }
  int status;
  if (read(ready[0], &byte, 1) != 1 || kill(child, SIGTERM) != 0 || wait(&status) < 0 || WTERMSIG(status) != SIGTERM) abort();
}

/* What it asks of the C library and of OpenMP depends on the machine. */
static void machine(void) {
  unsetenv("TZ");
  for (time_t now = 0; now < 100; now++) kept = localtime(&now);
  kept = getpwuid(0);
#pragma omp parallel
  scratch(NULL);
}

static void steps(void) {
  void *history = NULL;
  if (is("early")) {
    clock_t start = clock();
    for (int step = 0; step < 100; step++) keep_history(800);
    /* The rest of the run is far longer, however long this has taken. */
    for (clock_t end = start + 32 * (clock() - start); clock() < end;) {
    }
  }
  char *grid = kept = mmap(NULL, MB, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (is("held")) kept = calloc(12, 5000); /* the table */
  for (int step = 0; step < 100; step++) {
    double sum = 0;
    for (volatile int cell = 0; cell < 100000; cell++) sum += grid[cell];
    if (is("leak") || is("drip")) keep_history(is("leak") ? 61000 : 8);
    free(kept = strdup("a name"));
#ifdef WITH_MPI
    MPI_Datatype type;
    MPI_Type_vector(3, 2, 4, MPI_INT, &type);
    MPI_Type_commit(&type);
    if (step % 20 == 0) MPI_Allreduce(MPI_IN_PLACE, &sum, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
#endif
  }
  munmap(grid, MB);
  for (size_t size = MB / 16; is("beneath") && size <= MB / 2; size *= 2) kept = history = realloc(history, size); /* the array */
  free(history);
  printf("done\n");
}

int main(int argc, char **argv) {
#ifdef WITH_MPI
  MPI_Init(&argc, &argv);
  MPI_Comm other;
  MPI_Comm_get_parent(&other);
  if (is("spawn") && other == MPI_COMM_NULL) {
    MPI_Comm_spawn(argv[0], MPI_ARGV_NULL, 1, MPI_INFO_NULL, 0, MPI_COMM_WORLD, &other, MPI_ERRCODES_IGNORE);
  }
#endif
  if (is("family")) {
    family();
  } else if (is("together") || is("in-turn")) {
    threads(is("together"));
  } else if (is("dealt")) {
    for (int region = 0; region < 3; region++) {
#pragma omp parallel for schedule(dynamic) num_threads(4)
      for (int i = 0; i < 2; i++) scratch(NULL);
    }
  } else if (is("fork")) {
    if (fork() == 0) _exit((kept = malloc(MB)) == NULL);
    wait(NULL);
    return system("true");
  } else if (is("worker")) {
    worker();
  } else if (is("machine")) {
    machine();
  } else if (is("varies")) {
    FILE *launches = fopen(getenv("LAUNCHES"), "a");
    fputc('.', launches);
    for (long i = 1000 * (1 + ftell(launches) % 2); i > 0; i--) free(kept = malloc(1));
    fclose(launches);
  } else {
    steps();
  }
#ifdef WITH_MPI
  if (other != MPI_COMM_NULL) MPI_Comm_disconnect(&other);
  MPI_Finalize();
#endif
}
