/* The watch ends a job that is proven to be deadlocked, and has each rank tell where it is: then, at a
 * timeout, and when it fails. Each rank has a watcher, a thread that sleeps between its looks and makes
 * no MPI call. The watchers talk through files in the folder ranksum-watch, and write none unless their
 * rank has been waiting for a while. Ranksum reads the records, in experiment/diagnosis. */
#undef _FORTIFY_SOURCE
#define _GNU_SOURCE
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <link.h>
#include <linux/futex.h>
#include <mpi.h>
#include <pthread.h>
#include <sched.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>
#include <unwind.h>

typedef unsigned long long tally;

static void *allocated(void *memory) {
  if (memory == NULL) {
    dprintf(STDERR_FILENO, "ranksum watch error: out of memory\n");
    syscall(SYS_exit_group, 1);
  }
  return memory;
}

/* Each part builds on those before it. */
#include "watch.h"
#include "map.h"
#include "watch-roles.h"
#include "watch-operations.h"
#include "watch-callers.h"
#include "watch-proof.h"
#include "watch-threads.h"
#include "watch-stacks.h"
#include "watch-states.h"
#include "watch-whereabouts.h"

#define LOOK_MILLISECONDS 400

/* The first rank that is alive judges. It asks all for a fresh state by the number of a question. */
enum { ALL_HAVE_TOLD = -2, TELL_WHERE_YOU_ARE = -1 };

static int current_question(void) {
  char path[PATH_MAX + 64];
  size_t size;
  int *number = contents_of(path_of(path, 0, "question"), &size);
  int question = number != NULL && size == sizeof *number ? *number : 0;
  free(number);
  return question;
}

static void ask(int question) {
  publish(0, "question", &question, sizeof question);
}

/* A large job looks less often, to spare its file system. */
static int milliseconds_between_looks(void) {
  return LOOK_MILLISECONDS * (1 + (watched_ranks - 1) / 1024);
}

/* The launcher kills all ranks once one has gone, so none goes until all have told. */
static void __attribute__((noreturn)) end_the_deadlock(struct state **states) {
  char path[PATH_MAX + 64];
  tell_where_this_rank_is("deadlock");
  withdraw("state");
  for (int waited = 0, rank = 0; waited < 25 * milliseconds_between_looks(); waited += 50) {
    while (states != NULL && rank < watched_ranks &&
           (states[rank]->has_exited || access(path_of(path, rank, "state"), F_OK) != 0)) {
      rank++;
    }
    if (states != NULL ? rank == watched_ranks : current_question() == ALL_HAVE_TOLD) {
      break;
    }
    doze(50);
  }
  ask(ALL_HAVE_TOLD);
  for (;;) {
    syscall(SYS_exit_group, 1);
  }
}

/* States that were taken at different times prove nothing. But if each rank gives the same state again
 * after all were read, then all had those states at once. */
static void judge(int question) {
  static tally suspected;
  static int first_question;
  struct state **states = states_of_all();
  enum outlook outlook = states != NULL ? outlook_of(states, watched_ranks) : GOES_ON;
  tally fingerprint = 1;
  int all_have_answered = 1;
  for (int rank = 0; outlook != GOES_ON && rank < watched_ranks; rank++) {
    fingerprint = mixed(fingerprint, states[rank]->progress);
    all_have_answered &= states[rank]->has_exited || states[rank]->answer >= first_question;
  }
  if (outlook == DEADLOCKED && fingerprint == suspected && all_have_answered) {
    ask(TELL_WHERE_YOU_ARE);
    end_the_deadlock(states);
  }
  if (outlook != GOES_ON) {
    first_question = fingerprint == suspected ? first_question : question + 1;
    ask(question + 1);
  }
  suspected = outlook != GOES_ON ? fingerprint : 0;
  free_states(states);
}

/* Ranksum leaves this file at a timeout. Opening the folder makes a network file system look again. */
static int is_late(void) {
  int folder = syscall(SYS_openat, AT_FDCWD, watch_folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  int is_there = folder >= 0 && faccessat(folder, "late", F_OK, 0) == 0;
  if (folder >= 0) {
    syscall(SYS_close, folder);
  }
  return is_there;
}

static pthread_t watcher;
static int has_a_watcher;

/* Set when MPI has ended. A thread that stayed would keep a program alive whose last thread ends. */
static int is_dismissed;

static int sleeps_until_the_next_look(void) {
  int pause = milliseconds_between_looks();
  syscall(SYS_futex, &is_dismissed, FUTEX_WAIT_PRIVATE, 0, &(struct timespec){pause / 1000, pause % 1000 * 1000000L});
  return !__atomic_load_n(&is_dismissed, __ATOMIC_ACQUIRE);
}

static void *keep_watch(void *unused) {
  int answer = 0;
  watcher_thread = syscall(SYS_gettid);
  while (sleeps_until_the_next_look()) {
    if (is_late()) {
      tell_where_this_rank_is("late");
      for (;;) {
        pause();
      }
    }
    if (!look_at_this_rank()) {
      retract_state();
      continue;
    }
    int question = current_question();
    if (question < 0) {
      end_the_deadlock(NULL);
    }
    if (!has_a_state || question != answer) {
      answer = question;
      publish_state(answer, 0);
    }
    if (is_the_judge()) {
      judge(question);
    }
  }
  retract_state();
  return NULL;
}

static int exit_code;
static struct stack stack_at_exit;

/* Another handler may still call MPI_Finalize, so the record waits for the library's destructor. */
static void on_the_exit(int code, void *unused) {
  exit_code = code;
  if (watch_stage == WATCHED && getpid() == watched_process) {
    walk(&stack_at_exit);
  }
}

static __attribute__((destructor)) void after_the_exit(void) {
  /* A handler may have called exit while its thread held the lock. */
  if (watch_stage == WATCHED && record_failure("exit", exit_code, &stack_at_exit) && try_to_lock_the_watch()) {
    unlock_the_watch();
    publish_state(0, 1);
  }
}

void watch_before_init(void) {
  list_threads(&threads_before_mpi);
}

void watch_start(const char *folder) {
  int level;
  MPI_Comm parent;
  sigset_t all, before;
  snprintf(watch_folder, sizeof watch_folder, "%s/ranksum-watch", folder);
  if (watch_stage != UNWATCHED || (mkdir(watch_folder, 0777) != 0 && errno != EEXIST) ||
      pthread_key_create(&caller_key, release_caller) != 0) {
    return;
  }
  list_threads(&threads_after_mpi);
  PMPI_Comm_rank(MPI_COMM_WORLD, &watched_rank);
  PMPI_Comm_size(MPI_COMM_WORLD, &watched_ranks);
  PMPI_Comm_get_parent(&parent);
  PMPI_Query_thread(&level);
  watched_job = id_of_the_job(watched_ranks);
  watched_process = getpid();
  first_thread = syscall(SYS_gettid);
  has_many_callers = level == MPI_THREAD_MULTIPLE;
  is_unprovable |= parent != MPI_COMM_NULL || watched_job == 0 || watched_ranks >= SECOND_GROUP;
  add_communicator(MPI_COMM_WORLD, NULL, 1);
  add_communicator(MPI_COMM_SELF, NULL, 2);
  watch_stage = WATCHED;
  catch_fatal_signals();
  on_exit(on_the_exit, NULL);
  /* The program's signals must go to its own threads. */
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  has_a_watcher = pthread_create(&watcher, NULL, keep_watch, NULL) == 0;
  pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void watch_give_up(void) {
  is_unprovable = 1;
}

static void move_on_to(int stage) {
  lock_the_watch();
  if (watch_stage != UNWATCHED) {
    watch_stage = stage;
    progress++;
    if (failed_thread != 0) {
      note_a_recovery();
    }
  }
  unlock_the_watch();
}

void watch_ending(void) {
  move_on_to(ENDING);
}

void watch_ended(void) {
  move_on_to(ENDED);
  if (has_a_watcher && getpid() == watched_process) {
    has_a_watcher = 0;
    __atomic_store_n(&is_dismissed, 1, __ATOMIC_RELEASE);
    syscall(SYS_futex, &is_dismissed, FUTEX_WAKE_PRIVATE, 1);
    pthread_join(watcher, NULL);
  }
}

void watch_abort(int code) {
  if (record_failure_here("abort", code)) {
    copy_unwritten_output();
  }
}

void watch_sudden_exit(int code) {
  if (watch_stage == WATCHED && record_failure_here("exit", code)) {
    copy_unwritten_output();
  }
}
