/* The record of a rank that is about to be ended. A signal has its thread add its stack, and then holds it. */

#define MOST_TOLD_OPERATIONS 64

static int whereabouts;
static volatile sig_atomic_t has_told;

extern __attribute__((weak)) int PyGILState_Ensure(void);
extern __attribute__((weak)) int PyRun_SimpleStringFlags(const char *code, void *flags);

/* A thread that has called MPI has left the interpreter in order, so Python can be run on it. */
static void ask_python(void) {
  char code[256];
  snprintf(code, sizeof code, "import faulthandler, sys\nif %d: faulthandler.dump_traceback(%d, False)\nsys.stdout.flush()",
           _Py_DumpTraceback == NULL, whereabouts);
  PyGILState_Ensure();
  PyRun_SimpleStringFlags(code, NULL);
}

/* To return would cut a sleep short, and let the program go on. */
static void on_being_asked(int number) {
  struct stack stack = {0};
  walk(&stack);
  put_stack(whereabouts, &stack);
  copy_unwritten_output();
  if (runs_python() && (watch_stage == ENDING || (this_caller != NULL && this_caller->depth > 0))) {
    ask_python();
  }
  has_told = 1;
  for (;;) {
    pause();
  }
}

static void put_operation(const struct operation *one, int is_of_the_call) {
  char peer[16] = "any", tag[16] = "any";
  if (one->peer != ANYONE) {
    snprintf(peer, sizeof peer, "%d", one->peer & ~SECOND_GROUP);
  }
  if (one->tag != ANY_TAG) {
    snprintf(tag, sizeof tag, "%d", one->tag);
  }
  if (one->role != UNKNOWN && one->role != OTHER) {
    put(whereabouts, "for %s %s %s %s %s\n", is_of_the_call ? "-" : one->name,
        one->role == JOINS ? "-" : one->role == SENDS ? "to" : "from", peer, tag, one->maker != NULL ? one->maker : "-");
  }
}

/* Returns the thread that it tells of: one that is in MPI, or else the one that started it. */
static pid_t put_doing(void) {
  const struct watch_caller *chosen = NULL;
  for (const struct watch_caller *caller = callers; caller != NULL; caller = caller->next) {
    chosen = caller->depth > 0 || (chosen == NULL && caller->thread == first_thread) ? caller : chosen;
  }
  int polls = chosen != NULL && chosen->meaning->polls && progress != stall.progress;
  if (watch_stage == ENDING) {
    put(whereabouts, "in MPI_Finalize\n");
  } else if (chosen != NULL && (chosen->depth > 0 || polls)) {
    put(whereabouts, "%s MPI_%s\n", polls ? "polls" : progress != stall.progress ? "in" : "waits", chosen->meaning->name);
    for (int i = 0; i < chosen->own_count + chosen->request_count && i < MOST_TOLD_OPERATIONS; i++) {
      if (awaited(chosen, i) != NULL) {
        put_operation(awaited(chosen, i), i < chosen->own_count);
      }
    }
  } else {
    put(whereabouts, "%s\n", activity_of(first_thread).is_asleep ? "sleeps" : "computes");
  }
  return chosen != NULL ? chosen->thread : first_thread;
}

/* It keeps the watch's lock, so that no thread begins another call. */
static void tell_where_this_rank_is(const char *event) {
  struct sigaction action;
  int number = SIGRTMAX - 1;
  while (number > SIGRTMIN && (sigaction(number, NULL, &action) != 0 || action.sa_handler != SIG_DFL)) {
    number--;
  }
  action = (struct sigaction){.sa_handler = on_being_asked, .sa_flags = SA_ONSTACK};
  lock_the_watch();
  whereabouts = start_a_record("place", event);
  pid_t thread = put_doing();
  if (sigaction(number, &action, NULL) == 0 && syscall(SYS_tgkill, watched_process, thread, number) == 0) {
    for (int waited = 0; !has_told && waited < 2000; waited += 10) {
      doze(10);
    }
  }
  if (!has_told) {
    copy_unwritten_output();
  }
  fsync(whereabouts);
}
