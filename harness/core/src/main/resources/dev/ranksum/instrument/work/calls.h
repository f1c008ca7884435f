/* The functions of MPI, within which nothing is counted. */

/* Each argument of an MPI function is an integer or a pointer, and none has more than 13. */
#define WORDS long a, long b, long c, long d, long e, long f, long g, long h, long i, long j, long k, long l, long m
#define THE_WORDS a, b, c, d, e, f, g, h, i, j, k, l, m

struct function {
  const char *symbol;
  int is_poll;
  int (*real)(WORDS);
  /* A project may put a layer of its own before MPI, which calls the PMPI_ functions. */
  int is_a_layer;
  void *logged;
};

/* An MPI that Python has loaded is not in the global scope, but its caller depends on it. */
static void *next_definition(const char *symbol, void *caller) {
  Dl_info object;
  void *found = dlsym(RTLD_NEXT, symbol);
  if (found == NULL && dladdr(caller, &object)) {
    found = dlsym(dlopen(object.dli_fname, RTLD_LAZY | RTLD_NOLOAD), symbol);
  }
  return found;
}

static void *object_of(void *address) {
  Dl_info object;
  return dladdr(address, &object) ? object.dli_fbase : NULL;
}

static void resolve(struct function *function, void *caller) {
  if (__atomic_load_n(&function->real, __ATOMIC_ACQUIRE) != NULL) {
    return;
  }
  int before = go(1);
  void *real = next_definition(function->symbol, caller);
  if (real == NULL) {
    give_up("no library defines ", function->symbol);
  }
  if (function->symbol[0] == 'M') {
    char twin[64];
    snprintf(twin, sizeof twin, "P%s", function->symbol);
    function->is_a_layer = object_of(real) != object_of(next_definition(twin, caller));
  }
  if (strstr(function->symbol, "MPI_Init") != NULL || strstr(function->symbol, "MPI_Session_init") != NULL) {
    note("mpi seen\n");
  }
  __atomic_store_n(&function->real, real, __ATOMIC_RELEASE);
  go(before);
}

/* A call of the program's goes through the log, if there is one. */
static int logged(WORDS, struct function *function, void *caller) {
  go(IN_A_LOG);
  int (*entry)(WORDS) = entry_of_the_log(function->symbol, &function->logged, caller);
  use_the_caches(entry == NULL);
  int result = (entry != NULL ? entry : function->real)(THE_WORDS);
  go(IN_A_LOG);
  if (strcmp(function->symbol + (function->symbol[0] == 'P'), "MPI_Finalize") == 0) {
    unload_the_log();
  }
  return result;
}

static __attribute__((noinline)) int uncounted(WORDS, struct function *function, void *caller) {
  resolve(function, caller);
  if (function->is_a_layer) {
    return function->real(THE_WORDS);
  }
  int before = go(in_mpi ? in_mpi : 1);
  polls += function->is_poll && !before;
  int result = before ? function->real(THE_WORDS) : logged(THE_WORDS, function, caller);
  go(before);
  return result;
}

/* Only the root's commands mean anything. */
static int is_root(long root, long comm, void *caller) {
  int rank = -1;
  int (*rank_in)(long, int *) = next_definition("PMPI_Comm_rank", caller);
  return rank_in != NULL && rank_in(comm, &rank) == 0 && rank == (int)root;
}

enum spawning { ONE_COMMAND, MANY_COMMANDS };

static int spawn_counted(WORDS, struct function *function, void *caller, enum spawning spawning) {
  resolve(function, caller);
  if (function->is_a_layer || go(1) != 0) {
    return uncounted(THE_WORDS, function, caller);
  }
  struct spawn spawn;
  if (spawning == ONE_COMMAND) {
    char *command = (char *)a;
    char **arguments = (char **)b;
    spawn = wrap_spawn(is_root(e, f, caller), &command, &arguments, counter);
    a = spawn.count > 0 ? (long)spawn.commands[0] : a;
    b = spawn.count > 0 ? (long)spawn.arguments[0] : b;
  } else {
    spawn = wrap_spawn(is_root(f, g, caller) ? (int)a : 0, (char **)b, (char ***)c, counter);
    b = spawn.count > 0 ? (long)spawn.commands : b;
    c = spawn.count > 0 ? (long)spawn.arguments : c;
  }
  int result = logged(THE_WORDS, function, caller);
  go(1);
  free_spawn(spawn);
  go(0);
  return result;
}

/* Defines a function that passes its words, itself, its caller and the rest to a handler. */
#define ENTRY(symbol, is_poll, handler, ...)                                          \
  int symbol(WORDS) {                                                                 \
    static struct function function = {#symbol, is_poll};                             \
    return handler(THE_WORDS, &function, __builtin_return_address(0), ##__VA_ARGS__); \
  }

/* The Fortran bindings end in one of the two names. */
#define ENTRIES(symbol, ...) ENTRY(symbol, __VA_ARGS__) ENTRY(P##symbol, __VA_ARGS__)

#define IS_POLL(name)                                                                           \
  (!__builtin_strncmp(#name, "Test", 4) || !__builtin_strncmp(#name, "Request_get_status", 18) || \
   !__builtin_strcmp(#name, "Iprobe") || !__builtin_strcmp(#name, "Improbe") ||                 \
   !__builtin_strcmp(#name, "Parrived") || !__builtin_strcmp(#name, "Win_test"))

#define CALL(name, ...) ENTRIES(MPI_##name, IS_POLL(name), uncounted)
#define DATA(name, ...) CALL(name) CALL(name##_c)
#define MPIX(name, ...) ENTRIES(MPIX_##name, 0, uncounted)
#define PLAN(name, ...) DATA(name) MPIX(name)
#define WAIT CALL
#define SPAWN(name, wrapping, ...) ENTRIES(MPI_##name, 0, spawn_counted, wrapping)
CALL(Init)
CALL(Init_thread)
CALL(Finalize)
CALL(Session_init)
CALL(Session_finalize)
CALL(Buffer_flush)
#include "functions.h"
