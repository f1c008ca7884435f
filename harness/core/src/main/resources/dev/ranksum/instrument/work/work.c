/* Preloaded into each process under Callgrind, so that only the program's own work is counted: not
 * what the dynamic loader does, and not the time that a rank spins in MPI.
 *
 * It never looks at a call's arguments, so it needs no mpi.h, and one build serves every MPI. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <elf.h>
#include <errno.h>
#include <limits.h>
#include <link.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <valgrind/callgrind.h>
#ifdef __GLIBC__
#include <gnu/libc-version.h>
#endif

#include "about.h"

/* Callgrind's switch is per thread, and so is this. */
static __thread __attribute__((tls_model("initial-exec"))) int in_mpi;

static int counting;
static unsigned long polls;

/* An MPI that Python has loaded is not in the global scope, but its caller depends on it. */
static void *real_function(void **cache, const char *symbol, void *caller) {
  void *found = __atomic_load_n(cache, __ATOMIC_RELAXED);
  Dl_info object;
  if (found == NULL) {
    found = dlsym(RTLD_NEXT, symbol);
    if (found == NULL && dladdr(caller, &object)) {
      found = dlsym(dlopen(object.dli_fname, RTLD_LAZY | RTLD_NOLOAD), symbol);
    }
    if (found == NULL) {
      fprintf(stderr, "ranksum work error: no library defines %s\n", symbol);
      _exit(1);
    }
    __atomic_store_n(cache, found, __ATOMIC_RELAXED);
  }
  return found;
}

/* Each argument of an MPI function is an integer or a pointer, and none has more than 13. */
#define WORDS long a, long b, long c, long d, long e, long f, long g, long h, long i, long j, long k, long l, long m

#define UNCOUNTED(symbol, is_poll)                                                \
  int symbol(WORDS) {                                                             \
    static void *next;                                                            \
    if (in_mpi++ == 0) {                                                          \
      CALLGRIND_TOGGLE_COLLECT;                                                   \
      polls += (is_poll);                                                         \
    }                                                                             \
    int (*real)(WORDS) = real_function(&next, #symbol, __builtin_return_address(0)); \
    int result = real(a, b, c, d, e, f, g, h, i, j, k, l, m);                     \
    if (--in_mpi == 0) {                                                          \
      CALLGRIND_TOGGLE_COLLECT;                                                   \
    }                                                                             \
    return result;                                                                \
  }

#define IS_POLL(name)                                                                     \
  (!strncmp(#name, "Test", 4) || !strcmp(#name, "Iprobe") || !strcmp(#name, "Improbe") || \
   !strcmp(#name, "Parrived"))

/* The Fortran bindings end in one of the two names. */
#define CALL(name, ...) UNCOUNTED(MPI_##name, IS_POLL(name)) UNCOUNTED(PMPI_##name, IS_POLL(name))
#define DATA(name, ...) CALL(name) CALL(name##_c)
#define MPIX(name, ...) UNCOUNTED(MPIX_##name, 0) UNCOUNTED(PMPIX_##name, 0)
#define PLAN(name, ...) DATA(name) MPIX(name)
#define WAIT CALL
CALL(Init)
CALL(Init_thread)
CALL(Finalize)
CALL(Session_init)
CALL(Session_finalize)
CALL(Buffer_flush)
#include "functions.h"

struct start {
  void *(*function)(void *);
  void *argument;
};

static void *start_uncounted(void *allocated) {
  CALLGRIND_TOGGLE_COLLECT;
  in_mpi = 1;
  struct start start = *(struct start *)allocated;
  free(allocated);
  return start.function(start.argument);
}

/* A thread that MPI starts is MPI's, and wakes whenever it likes. */
int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*function)(void *),
                   void *argument) {
  static void *next;
  __typeof__(pthread_create) *real = real_function(&next, "pthread_create", NULL);
  if (!in_mpi) {
    return real(thread, attributes, function, argument);
  }
  struct start *start = malloc(sizeof *start);
  if (start == NULL) {
    return EAGAIN;
  }
  *start = (struct start){function, argument};
  return real(thread, attributes, start_uncounted, start);
}

/* A child starts with a copy of its parent's counts. */
static void forget_the_parent(void) {
  CALLGRIND_ZERO_STATS;
  polls = 0;
  describe_process(0);
}

static int only_starts_others(const char *name) {
  static const char *const starters[] = {
      "sh",     "bash",    "dash",    "env",   "time", "timeout", "nice",  "stdbuf", "taskset",
      "numactl", "orterun", "orted", "prterun", "prte", "prted",   "srun",  NULL};
  for (int i = 0; starters[i] != NULL; i++) {
    if (strcmp(name, starters[i]) == 0) {
      return 1;
    }
  }
  return !strncmp(name, "mpirun", 6) || !strncmp(name, "mpiexec", 7) || !strncmp(name, "hydra_", 6);
}

static __attribute__((constructor)) void begin(void) {
  char program[PATH_MAX] = "";
  if (RUNNING_ON_VALGRIND && readlink("/proc/self/exe", program, sizeof program - 1) > 0 &&
      !only_starts_others(strrchr(program, '/') + 1)) {
    counting = 1;
    find_compilers(program);
    describe_process(0);
    pthread_atfork(NULL, NULL, forget_the_parent);
    CALLGRIND_START_INSTRUMENTATION;
  }
}

/* The program's own destructors have run by now, and those of its libraries have not. */
static __attribute__((destructor)) void end(void) {
  if (counting && in_mpi++ == 0) {
    CALLGRIND_TOGGLE_COLLECT;
    describe_process(polls);
  }
}
