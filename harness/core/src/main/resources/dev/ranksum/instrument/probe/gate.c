/* The library that is preloaded into each process of a rank, or of a whole test. It needs no MPI, and
 * passes each call on untouched. Once a program starts the MPI that the probe was built for, it loads
 * the probe and passes the calls to that. */
#undef _FORTIFY_SOURCE
#undef _FILE_OFFSET_BITS
#define _GNU_SOURCE
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "gate.h"
struct gate ranksum_gate;

/* Each part builds on those before it. */
#include "programs.h"
#include "follower.h"
#include "ticket.h"
#include "dynamic.h"
#include "definitions.h"

/* Each argument of these functions is an integer or a pointer, so no MPI's types are needed. */
#define FEW_WORDS long a, long b, long c, long d, long e, long f
#define THE_FEW_WORDS a, b, c, d, e, f
#define WORDS FEW_WORDS, long g, long h, long i, long j, long k, long l, long m
#define THE_WORDS THE_FEW_WORDS, g, h, i, j, k, l, m

static void *probe;
static int has_started_mpi;

/* An address in the code that has started MPI. */
static void *starter;

struct function {
  const char *symbol;
  /* Where its calls go: without the probe, and with it. */
  void *targets[2];
};

static void *required(const char *symbol, void *caller) {
  void *found = next_definition(symbol, caller);
  if (found == NULL) {
    dprintf(STDERR_FILENO, "%s: undefined symbol: %s\n", program_invocation_name, symbol);
    _exit(127);
  }
  return found;
}

static void *for_the_probe(const char *symbol) {
  return required(symbol, starter);
}

static __attribute__((noinline)) void *resolve(struct function *function, void *caller) {
  int error = errno;
  void *loaded = probe;
  void *target = loaded != NULL ? defined_by(loaded, function->symbol) : NULL;
  target = target != NULL ? target : required(function->symbol, caller);
  __atomic_store_n(&function->targets[loaded != NULL], target, __ATOMIC_RELAXED);
  errno = error;
  return target;
}

static inline void *target_of(struct function *function, void *caller) {
  void *target = __atomic_load_n(&function->targets[probe != NULL], __ATOMIC_RELAXED);
  return target != NULL ? target : resolve(function, caller);
}

/* Where a rank of MPICH writes to its launcher. */
static int to_the_launcher = -1;

/* After a fatal error, MPICH asks its launcher to kill the job, and does not get as far as an exit. */
static void look_at_a_request(const char *text, size_t length) {
  static const char request[] = "cmd=abort exitcode=";
  if (ranksum_gate.before_sudden_exit != NULL && length >= sizeof request && memcmp(text, request, sizeof request - 1) == 0) {
    ranksum_gate.before_sudden_exit(atoi(text + sizeof request - 1));
  }
}

/* The assembler name keeps these clear of what the C library's headers make of each function. */
#define POSIX(result, symbol, ...)                                                        \
  static struct function function_##symbol = {#symbol};                                   \
  long long posix_##symbol(FEW_WORDS) __asm__(#symbol);                                   \
  long long posix_##symbol(FEW_WORDS) {                                                   \
    if (strcmp(#symbol, "write") == 0 && (int)a == to_the_launcher) {                     \
      look_at_a_request((const char *)b, c);                                              \
    }                                                                                     \
    return ((long long (*)(FEW_WORDS))target_of(&function_##symbol, NULL))(THE_FEW_WORDS); \
  }
#define POSIX_OPEN(symbol) POSIX(int, symbol, )
#include "posix.h"

/* An MPI's fatal errors end here, and so do many handlers of signals. */
static struct function function_exit = {"_exit"};

void _exit(int code) {
  if (ranksum_gate.before_sudden_exit != NULL) {
    ranksum_gate.before_sudden_exit(code);
  }
  ((void (*)(int))target_of(&function_exit, NULL))(code);
  __builtin_unreachable();
}

/* A signal handler may be the first to call one of them, and cannot look it up. */
static void resolve_posix(void) {
  resolve(&function_exit, NULL);
#define POSIX(result, symbol, ...)     \
  if (!starts_with(#symbol, "aio_")) { \
    resolve(&function_##symbol, NULL); \
  }
#define POSIX_OPEN(symbol) POSIX(int, symbol, )
#include "posix.h"
}

static void prepare(void) {
  if (ranksum_gate.folder == NULL) {
    start_following(environ);
    ranksum_gate = (struct gate){.folder = setting("RANKSUM_FOLDER"),
                                 .wrapper = setting("RANKSUM_WRAP"),
                                 .has_phases = *setting("RANKSUM_PROBE_PHASES") != '\0',
                                 .is_whole_test = *setting("RANKSUM_WHOLE_TEST") != '\0',
                                 .ticket = setting(TICKET),
                                 .lineage = lineage,
                                 .next_definition = for_the_probe,
                                 .leave = leave,
                                 .miss = miss};
    snprintf(lineage, sizeof lineage, "%s", setting(LINEAGE));
  }
}

/* Handles of one MPI would crash another. So the probe is only loaded if it needs this very library. */
static void load_the_probe(const struct link_map *mpi) {
  char reason[2 * PATH_MAX];
  const char *path = setting("RANKSUM_PROBE_LIBRARY");
  struct contents file = map_file(path);
  int is_for_it = file.size == 0 || memmem(file.bytes, file.size, soname_of(mpi), strlen(soname_of(mpi)) + 1) != NULL;
  unmap_file(file);
  if (!is_for_it) {
    snprintf(reason, sizeof reason,
             "cannot be counted: the probe was built for another MPI. Set the collector's \"compiler\" to the mpicc of %s.",
             mpi->l_name);
    miss(program_invocation_name, reason);
  } else if ((probe = dlopen(path, RTLD_LAZY)) == NULL) {
    snprintf(reason, sizeof reason, "cannot load the probe: %s.", dlerror());
    miss(program_invocation_name, reason);
  } else {
    resolve_posix();
  }
}

/* A serial program may have stubs of these functions, also beside a real MPI. Stubs have no PMPI_ twins. */
static int start_or_end(WORDS, const char *symbol, void *caller) {
  static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
  int (*real)(WORDS) = required(symbol, caller);
  const struct link_map *mpi = object_of(in_the_scope_of(object_of(real), "PMPI_Get_version"));
  pthread_mutex_lock(&mutex);
  prepare();
  if (mpi != NULL && !has_started_mpi && *ranksum_gate.folder != '\0') {
    has_started_mpi = 1;
    starter = caller;
    to_the_launcher = getenv("PMI_FD") != NULL ? atoi(getenv("PMI_FD")) : -1;
    stamp_the_ticket();
    load_the_probe(mpi);
  }
  pthread_mutex_unlock(&mutex);
  int (*counted)(WORDS) = mpi != NULL && probe != NULL ? defined_by(probe, symbol) : NULL;
  return (counted != NULL ? counted : real)(THE_WORDS);
}

#define STARTS_OR_ENDS(symbol)                                              \
  int symbol(WORDS) {                                                       \
    return start_or_end(THE_WORDS, #symbol, __builtin_return_address(0));   \
  }                                                                         \
  int P##symbol(WORDS) {                                                    \
    return start_or_end(THE_WORDS, "P" #symbol, __builtin_return_address(0)); \
  }

STARTS_OR_ENDS(MPI_Init)
STARTS_OR_ENDS(MPI_Init_thread)
STARTS_OR_ENDS(MPI_Session_init)
STARTS_OR_ENDS(MPI_Finalize)

#define ENTRY(symbol)                                                                     \
  int symbol(WORDS) {                                                                     \
    static struct function function = {#symbol};                                          \
    return ((int (*)(WORDS))target_of(&function, __builtin_return_address(0)))(THE_WORDS); \
  }

#define ENTRIES(symbol) ENTRY(symbol) ENTRY(P##symbol)
#define CALL(name, ...) ENTRIES(MPI_##name)
#define DATA(name, ...) CALL(name) CALL(name##_c)
#define MPIX(name, ...) ENTRIES(MPIX_##name) ENTRIES(MPIX_##name##_c)
#define PLAN(name, ...) DATA(name) ENTRIES(MPIX_##name)
#define WAIT CALL
#define SPAWN CALL
CALL(Session_finalize)
CALL(Buffer_flush)
CALL(Pcontrol)
CALL(Abort)
#include "functions.h"

static __attribute__((constructor)) void enter(void) {
  int error = errno;
  prepare();
  resolve_posix();
  pthread_atfork(count_a_child, NULL, become_a_child);
  if (ranksum_gate.is_whole_test) {
    look_at_this_program(dlsym(RTLD_NEXT, "PMPI_Init") != NULL);
    dlerror();
  }
  errno = error;
}

/* A program that looks MPI's functions up in their library goes past the gate. */
static __attribute__((destructor)) void leave_the_program(void) {
  if (!ranksum_gate.is_whole_test || has_started_mpi) {
    return;
  }
  for (const struct link_map *object = _r_debug.r_map; object != NULL; object = object->l_next) {
    int (*ask)(int *) = starts_with(name_of(object->l_name), "libmpi") ? in_the_scope_of(object, "PMPI_Initialized") : NULL;
    int is_initialised = 0;
    if (ask != NULL && ask(&is_initialised) == 0 && is_initialised) {
      miss(program_invocation_name, "looks up MPI's functions by itself, so the probe cannot count its calls.");
      return;
    }
  }
}
