/* The functions by number, the lock, and what a call was given. */

typedef unsigned long long tally;

#define FUNCTION(name) ID_##name,
enum function {
#include "names.h"
  FUNCTIONS
};

#define FUNCTION(name) "MPI_" #name,
static const char *const function_names[] = {
#include "names.h"
};

/* Only the outermost call is the program's: MPI-IO, for one, makes MPI calls of its own. */
static __thread __attribute__((tls_model("initial-exec"))) enum { IN_THE_PROGRAM, IN_MPI, IN_THIS_LIBRARY } whereabouts;

/* Whether several threads may be in MPI at once. */
static int is_threaded;
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

static void lock(void) {
  if (is_threaded) {
    pthread_mutex_lock(&mutex);
  }
}

static void unlock(void) {
  if (is_threaded) {
    pthread_mutex_unlock(&mutex);
  }
}

static void *allocated(void *memory) {
  if (memory == NULL) {
    fputs("ranksum safety error: out of memory\n", stderr);
    _exit(1);
  }
  return memory;
}

static tally nanoseconds(clockid_t clock) {
  struct timespec time;
  clock_gettime(clock, &time);
  return time.tv_sec * 1000000000ULL + time.tv_nsec;
}

static inline tally mix(tally hash, tally value) {
  hash = (hash ^ value) * 0x9E3779B97F4A7C15ULL;
  return hash ^ hash >> 29;
}

/* One direction of a call's data. The lists have an item for each peer. */
struct data {
  const void *buffer;
  MPI_Count count;
  MPI_Datatype type;
  const void *counts;
  const MPI_Datatype *types;
};

/* The arguments, by their names in functions.h. */
struct arguments {
  struct data first;
  struct data second;
  int has_large_counts;
  int peer, tag, root, n, n2;
  MPI_Op op;
  MPI_Comm comm;
  MPI_Comm *new_comm;
  MPI_Message *message;
  MPI_Request *request;
  const MPI_Request *handles;
  MPI_Status *status;
  int *flag;
  int *place;
};

static MPI_Count count_for(const struct arguments *given, const struct data *data, int peer) {
  return data->counts == NULL       ? data->count
         : given->has_large_counts ? ((const MPI_Count *)data->counts)[peer]
                                    : ((const int *)data->counts)[peer];
}

/* MPI calls an attribute's destructor under locks of its own. So that one only adds to a list. */
struct attribute {
  struct attribute *next;
  int users;
  void (*destroy)(void *self);
};

static struct attribute *deleted;

static void let_go(void *held) {
  struct attribute *attribute = held;
  if (attribute != NULL && --attribute->users == 0) {
    attribute->destroy(attribute);
  }
}

static int delete_later(struct attribute *attribute) {
  attribute->next = __atomic_load_n(&deleted, __ATOMIC_RELAXED);
  while (!__atomic_compare_exchange_n(&deleted, &attribute->next, attribute, 1, __ATOMIC_RELEASE, __ATOMIC_RELAXED)) {
  }
  return MPI_SUCCESS;
}

static void delete_attributes(void) {
  struct attribute *next = __atomic_load_n(&deleted, __ATOMIC_RELAXED);
  for (next = next == NULL ? NULL : __atomic_exchange_n(&deleted, NULL, __ATOMIC_ACQUIRE); next != NULL;) {
    struct attribute *attribute = next;
    next = attribute->next;
    let_go(attribute);
  }
}
