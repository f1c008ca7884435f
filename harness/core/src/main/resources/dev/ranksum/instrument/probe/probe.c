/* Ranksum's probe: a library that is preloaded into each rank, and counts its MPI calls.
 *
 * It defines each function under both its MPI_ and its PMPI_ name. The Fortran bindings of every
 * MPI end in one of the two, with their arguments converted, so Fortran needs no wrappers. */
#undef _FORTIFY_SOURCE
#undef _FILE_OFFSET_BITS
#define _GNU_SOURCE
#include <ctype.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <mpi.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* Each part builds on those before it. */
#include "parameters.h"
#include "calls.h"
#include "map.h"
#include "bytes.h"
#include "peers.h"
#include "requests.h"
#include "files.h"
#include "phases.h"
#include "sites.h"
#include "record.h"

#define ENTRY(symbol, watch, parameters, ...)                        \
  int symbol parameters {                                            \
    static void *next;                                               \
    return watch(next_definition(&next, #symbol), ##__VA_ARGS__);    \
  }

#define ENTRIES(name, parameters, ...)                          \
  ENTRY(MPI_##name, watch_##name, parameters, ##__VA_ARGS__)    \
  ENTRY(PMPI_##name, watch_##name, parameters, ##__VA_ARGS__)

#define WRAP(name, function, before, accounting, after, ...)                                       \
  static __attribute__((noinline)) int watch_##name(int (*real)(DECLARE(__VA_ARGS__)),             \
                                                    DECLARE(__VA_ARGS__)) {                        \
    if (!is_watched()) {                                                                           \
      return real(__VA_ARGS__);                                                                    \
    }                                                                                              \
    struct call call;                                                                              \
    before;                                                                                        \
    begin(&call, function);                                                                        \
    int result = real(__VA_ARGS__);                                                                \
    returned(&call);                                                                               \
    if (result == MPI_SUCCESS) {                                                                   \
      accounting;                                                                                  \
    }                                                                                              \
    count_at_site(&call);                                                                          \
    accounted(&call);                                                                              \
    after;                                                                                         \
    return result;                                                                                 \
  }                                                                                                \
  ENTRIES(name, (DECLARE(__VA_ARGS__)), __VA_ARGS__)

#define COUNT int
#define DISPL int
#define CALL(name, accounting, ...) WRAP(name, ID_##name, , accounting, , __VA_ARGS__)
#define DATA CALL
#define WAIT(name, length, done, which, ...)                                     \
  WRAP(name, ID_##name, struct handles old; remember(&old, length, request),     \
       completed(&old, request, done, which), release(&old), __VA_ARGS__)
#include "functions.h"

#if MPI_VERSION >= 4
#undef COUNT
#undef DISPL
#define COUNT MPI_Count
#define DISPL MPI_Aint
#define CALL(...)
#define WAIT(...)
#define DATA(name, accounting, ...) WRAP(name##_c, ID_##name, , accounting, , __VA_ARGS__)
#include "functions.h"
#endif

/* Handles of one MPI would crash another. */
static void require_the_programs_mpi(void) {
  Dl_info self;
  Dl_info programs;
  void *theirs = dlsym(RTLD_NEXT, "PMPI_Get_version");
  void *library = dladdr(&running, &self) ? dlopen(self.dli_fname, RTLD_LAZY | RTLD_NOLOAD) : NULL;
  if (library != NULL && dlsym(library, "PMPI_Get_version") != theirs && dladdr(theirs, &programs)) {
    give_up("it was built for another MPI. Set the collector's \"compiler\" to the mpicc of ",
            programs.dli_fname);
  }
}

static int start(struct call *call, int result) {
  returned(call);
  accounted(call);
  if (result == MPI_SUCCESS) {
    int level;
    PMPI_Query_thread(&level);
    threaded = level == MPI_THREAD_MULTIPLE;
    this_thread.is_main = 1;
    start_peers();
    if (own_rank(MPI_COMM_WORLD) == 0) {
      start_record();
    }
    run_began = now();
    running = 1;
  }
  return result;
}

static int watch_Init(int (*real)(int *, char ***), int *argc, char ***argv) {
  if (this_thread.call != NULL) {
    return real(argc, argv);
  }
  struct call call;
  require_the_programs_mpi();
  begin(&call, ID_Init);
  return start(&call, real(argc, argv));
}

static int watch_Init_thread(int (*real)(int *, char ***, int, int *), int *argc, char ***argv,
                             int required, int *provided) {
  if (this_thread.call != NULL) {
    return real(argc, argv, required, provided);
  }
  struct call call;
  require_the_programs_mpi();
  begin(&call, ID_Init_thread);
  return start(&call, real(argc, argv, required, provided));
}

static int watch_Finalize(int (*real)(void)) {
  if (running) {
    running = 0;
    end_phase();
    totals[ID_Finalize].calls++;
    finish_record();
  }
  return real();
}

ENTRIES(Init, (int *argc, char ***argv), argc, argv)
ENTRIES(Init_thread, (int *argc, char ***argv, int required, int *provided), argc, argv, required,
        provided)
ENTRIES(Finalize, (void))

/* Other tools give the levels other meanings, so phases are only kept on request. */
#define PCONTROL(symbol)                                               \
  int symbol(const int level, ...) {                                   \
    va_list rest;                                                      \
    va_start(rest, level);                                             \
    const char *name = va_arg(rest, const char *);                     \
    va_end(rest);                                                      \
    if (is_watched() && getenv("RANKSUM_PROBE_PHASES") != NULL) {      \
      switch_phase(level, name);                                       \
      return MPI_SUCCESS;                                              \
    }                                                                  \
    static void *next;                                                 \
    int (*real)(int, ...) = next_definition(&next, #symbol);           \
    return real(level, name);                                          \
  }

PCONTROL(MPI_Pcontrol)
PCONTROL(PMPI_Pcontrol)
