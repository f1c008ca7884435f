/* Preloaded into each process under the counter, so that only the program's own work is counted: not
 * what the dynamic loader does before the program starts, and not the time that a rank spins in MPI.
 *
 * It takes each argument of a call for a word, so it needs no mpi.h, and one build serves every MPI. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <valgrind/valgrind.h>

#include "counter/requests.h"

#define ASK(request, argument) VALGRIND_DO_CLIENT_REQUEST_EXPR(0, request, argument, 0, 0, 0, 0)

#define PER_THREAD __thread __attribute__((tls_model("initial-exec")))

typedef unsigned long long tally;

/* Either of these turns a thread's count off. */
static PER_THREAD char in_mpi;
static PER_THREAD char is_resting;

/* A further value of in_mpi. The critical path's logs must not push the program out of the simulated caches. */
enum { IN_A_LOG = 2 };

static char record[PATH_MAX];
static char counter[PATH_MAX];
static unsigned long polls;

static void __attribute__((noreturn)) give_up(const char *what, const char *detail) {
  dprintf(STDERR_FILENO, "ranksum work error: %s%s\n", what, detail);
  _Exit(1);
}

static void *allocated(void *memory) {
  if (memory == NULL) {
    give_up("out of memory", "");
  }
  return memory;
}

static void set_the_switch(void) {
  static PER_THREAD enum thread_state last;
  enum thread_state state = is_resting || in_mpi == IN_A_LOG ? UNSEEN : in_mpi ? UNCOUNTED : COUNTED;
  if (state != last) {
    last = state;
    (void)ASK(SET_THE_STATE, state);
  }
}

/* Takes the thread into MPI, or out of it. Returns where it was before. */
static int go(int into_mpi) {
  int before = in_mpi;
  in_mpi = into_mpi;
  set_the_switch();
  return before;
}

/* Adds a line to a file. */
static void __attribute__((format(printf, 2, 3))) note_in(const char *path, const char *format, ...) {
  int before = go(1);
  va_list rest;
  va_start(rest, format);
  int file = open(path, O_WRONLY | O_APPEND | O_CREAT, 0666);
  if (file < 0 || vdprintf(file, format, rest) < 0 || close(file) != 0) {
    give_up("cannot write ", path);
  }
  va_end(rest);
  go(before);
}

#define note(...) note_in(record, __VA_ARGS__)

/* Each part builds on those before it. */
#include "clock.h"
#include "commands.h"
#include "path.h"
#include "log.h"
#include "calls.h"
#include "callbacks.h"
#include "libraries.h"
#include "interpreter.h"
#include "team/teams.h"

struct start {
  void *(*function)(void *);
  void *argument;
  int is_of_mpi;
};

static void *start_thread_where_it_belongs(void *memory) {
  struct start start = *(struct start *)memory;
  go(1);
  free(memory);
  go(start.is_of_mpi);
  return start.function(start.argument);
}

/* A thread that MPI starts is MPI's, and wakes whenever it likes. */
int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*function)(void *),
                   void *argument) {
  static __typeof__(pthread_create) *real;
  int before = go(1);
  int is_of_mpi = starts_a_worker() || before;
  if (real == NULL) {
    real = dlsym(RTLD_NEXT, "pthread_create");
  }
  if (!is_of_mpi) {
    before_a_thread_of_the_program((void *)function);
  }
  struct start *start = allocated(malloc(sizeof *start));
  *start = (struct start){function, argument, is_of_mpi};
  go(before ? before : is_of_mpi);
  return real(thread, attributes, start_thread_where_it_belongs, start);
}

/* C11's function would go past the one above. It returns thrd_success or thrd_error. */
int thrd_create(pthread_t *thread, void *(*function)(void *), void *argument) {
  return pthread_create(thread, NULL, function, argument) == 0 ? 0 : 2;
}

static void start_counting(void) {
  (void)ASK(SET_THE_STATE, COUNTED);
}

#ifdef __GLIBC__
/* The loader calls this while it relocates the library, and so before the constructor of any library. */
static void (*choose_start(void))(void) {
  start_counting();
  return start_counting;
}

static void start(void) __attribute__((ifunc("choose_start")));
#else
#define start start_counting
#endif

/* The library is linked to be initialised first, when getenv knows nothing yet. */
static char *variable(char **environment, const char *name) {
  for (; *environment != NULL; environment++) {
    if (strncmp(*environment, name, strlen(name)) == 0 && (*environment)[strlen(name)] == '=') {
      return *environment + strlen(name) + 1;
    }
  }
  return "";
}

/* A program that this one starts gets the loader's settings from follow.c, or is not meant to have
 * them. Slurm's srun, for one, does not start with LD_BIND_NOW. */
static void take_back_the_settings(char **environment) {
  if (strcmp(variable(environment, "LD_BIND_NOW"), "ranksum") == 0) {
    *variable(environment, "LD_BIND_NOW") = '\0';
  }
  char own[32];
  int file = atoi(variable(environment, "RANKSUM_WORK_LIBRARY"));
  snprintf(own, sizeof own, "/proc/self/fd/%d:", file);
  char *found = strstr(variable(environment, "LD_PRELOAD"), own);
  if (found != NULL) {
    memmove(found, found + strlen(own), strlen(found + strlen(own)) + 1);
    close(file);
  }
}

static void forget_the_parent(void) {
  polls = 0;
}

static __attribute__((constructor)) void begin(int count, char **arguments, char **environment) {
  if (!RUNNING_ON_VALGRIND) {
    return;
  }
#ifndef __GLIBC__
  environment = environ;
#endif
  start();
  go(1);
  /* If libc has not been initialised, all that has run so far is the loader. */
  if (environ == NULL) {
    (void)ASK(FORGET_THE_COSTS, 0);
  }
  snprintf(record, sizeof record, "%s", variable(environment, "RANKSUM_VALGRIND_RECORD"));
  snprintf(counter, sizeof counter, "%s", variable(environment, "RANKSUM_WRAP"));
  start_the_path();
  take_back_the_settings(environment);
  look_up_the_changes_of_process();
  if (*variable(environment, "RANKSUM_WORK_PYTHON") != '\0') {
    meet_the_interpreter(*variable(environment, "RANKSUM_WORK_LINES") != '\0');
  }
  leave_out_the_libraries_of_mpi();
  pthread_atfork(NULL, NULL, forget_the_parent);
  note("library entered\n");
  go(0);
}

static __attribute__((destructor)) void end(void) {
  write_the_accounts();
  end_the_path();
  if (polls > 0) {
    note("polls %lu\n", polls);
  }
}
