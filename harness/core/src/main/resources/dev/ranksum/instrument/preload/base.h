/* What the instruments share that count inside a program at full speed. Each is one library, which is
 * preloaded into every process of a launch and needs no MPI. It includes this file first, and defines
 * `instrument`. Its build defines INSTRUMENT as its name, and PREFIX as the start of its variables.
 *
 * At an event, an instrument checks is_counting(), sets is_busy, and asks owner_of(CALLER). If it
 * explains, it also asks stack_of(CALLER). None of these calls malloc. */
#undef _FORTIFY_SOURCE
#undef _FILE_OFFSET_BITS
#define _GNU_SOURCE
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "programs.h"
#include "tools.h"
#include "follower.h"
#include "dynamic.h"

typedef long long tally;

#define PER_THREAD __thread __attribute__((tls_model("initial-exec")))

/* Any but report may be NULL. All but those of threads and why_not run while is_busy is set. */
static const struct instrument {
  /* Why a program cannot be counted, or NULL. It then runs without the library. This runs after a vfork. */
  const char *(*why_not)(struct contents file);
  /* Runs before main in a process that is counted. It returns why that cannot be done, or NULL. */
  const char *(*begin)(void);
  /* Writes the counts with say(). It may run again, after an exec has failed. */
  void (*report)(void);
  /* Runs in the child of a fork, which counts from zero. */
  void (*forget)(void);
  /* Runs early in the start of a Python interpreter. */
  void (*meet_python)(void);
  /* Runs before a thread is created. Its result goes to the next two. */
  void *(*before_a_thread)(void *function);
  /* The id is NULL if there is no new thread. */
  void (*after_a_thread)(void *state, const pthread_t *id);
  void (*in_a_thread)(void *state);
  /* Runs before Python's main code, and after an import that has brought new modules. is_busy is not set. */
  void (*resume_python)(void);
} instrument;

/* Libraries run before it is known what the program is, so this starts as true. */
static int is_counted = 1;

/* Whether this launch is there to find the stacks. */
static int explains;

/* Set while a thread runs the instrument's own code, whose events do not count. */
static PER_THREAD int is_busy;

static const char *case_folder, *source_folder, *wrapper;

static void learn_the_settings(void);

static inline int is_counting(void) {
  if (__builtin_expect(case_folder == NULL, 0)) {
    learn_the_settings();
    return case_folder != NULL && is_counted && !is_busy;
  }
  return is_counted && !is_busy;
}

static void say(const char *format, ...) __attribute__((format(printf, 1, 2)));
static void refuse(const char *program, const char *reason);

/* Each part builds on those before it. */
#include "storage.h"
#include "unwinding.h"
#include "frames.h"
#include "workers.h"
#include "interpreter.h"
#include "owners.h"
#include "stacks.h"
#include "leaving.h"
#include "process.h"
#include "spawning.h"
