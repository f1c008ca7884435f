/* Each function's totals, and the bracket around one call. */

typedef unsigned long long tally;

#define CALL(name, ...) ID_##name,
#define DATA CALL
#define PLAN CALL
#define MPIX CALL
#define WAIT CALL
#define SPAWN CALL
enum function {
  ID_Init,
  ID_Init_thread,
  ID_Finalize,
  ID_Session_init,
  ID_Session_finalize,
  ID_Buffer_flush,
#include "functions.h"
  FUNCTIONS
};

#define CALL(name, ...) #name,
#define DATA CALL
#define PLAN CALL
#define MPIX CALL
#define WAIT CALL
#define SPAWN CALL
static const char *const function_names[] = {
    "Init",
    "Init_thread",
    "Finalize",
    "Session_init",
    "Session_finalize",
    "Buffer_flush",
#include "functions.h"
};

struct totals {
  tally calls;
  tally bytes;
  tally nanoseconds;
};

struct call {
  enum function function;
  tally began;
  tally bytes;
};

static struct totals totals[FUNCTIONS];

/* What the thread that initialised MPI has spent in it. */
static tally main_thread_in_mpi;

/* From MPI_Init, or the first session, until the record is written. */
static int running;

static int threaded;
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

/* The loader keeps some room for the fast model of thread-local storage. */
static __thread __attribute__((tls_model("initial-exec"))) struct {
  /* The outermost call. Only that one is counted: MPI-IO, for one, makes MPI calls of its own. */
  struct call *call;
  int is_main;
} this_thread;

static void __attribute__((noreturn)) give_up(const char *what, const char *detail) {
  fprintf(stderr, "ranksum probe error: %s%s\n", what, detail);
  _exit(1);
}

static void miss_once(const char *subject, const char *reason) {
  static int is_told;
  if (!__atomic_exchange_n(&is_told, 1, __ATOMIC_RELAXED)) {
    ranksum_gate.miss(subject, reason);
  }
}

static void *allocated(void *memory) {
  if (memory == NULL) {
    give_up("out of memory", "");
  }
  return memory;
}

/* The definition that the program would have called. */
static void *next_definition(void **cache, const char *symbol) {
  void *found = __atomic_load_n(cache, __ATOMIC_RELAXED);
  if (found == NULL) {
    found = ranksum_gate.next_definition(symbol);
    __atomic_store_n(cache, found, __ATOMIC_RELAXED);
  }
  return found;
}

static tally now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1000000000ULL + time.tv_nsec;
}

static void lock(void) {
  if (threaded) {
    pthread_mutex_lock(&mutex);
  }
}

static void unlock(void) {
  if (threaded) {
    pthread_mutex_unlock(&mutex);
  }
}

static int is_watched(void) {
  return this_thread.call == NULL && running;
}

static void begin(struct call *call, enum function function) {
  this_thread.call = call;
  call->function = function;
  call->bytes = 0;
  call->began = now();
}

/* Stops the clock, and holds the lock until the accounting is done. */
static void returned(const struct call *call) {
  tally took = now() - call->began;
  lock();
  totals[call->function].calls++;
  totals[call->function].nanoseconds += took;
  if (this_thread.is_main) {
    main_thread_in_mpi += took;
  }
}

static void accounted(const struct call *call) {
  totals[call->function].bytes += call->bytes;
  unlock();
  this_thread.call = NULL;
}

/* Counts a value in the class beneath the first bound that is above it. */
static void classify(tally *classes, const tally *bounds, int bound_count, tally value) {
  int found = 0;
  while (found < bound_count && value >= bounds[found]) {
    found++;
  }
  classes[found]++;
}
