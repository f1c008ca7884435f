/* A pool ends its workers with SIGTERM, and whether one has exited by then is a matter of chance. So a
 * worker writes its record before that signal ends it. */

static void end_the_record(void);

/* The default, or the handler of another instrument. */
static struct sigaction next_termination;

static void terminate_in_a_moment(void) {
  int timer;
  struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGTERM};
  if (syscall(SYS_timer_create, CLOCK_MONOTONIC, &event, &timer) != 0 ||
      syscall(SYS_timer_settime, timer, 0, &(struct itimerspec){.it_value.tv_nsec = 200000}, NULL) != 0) {
    sigaction(SIGTERM, &next_termination, NULL);
    raise(SIGTERM);
  }
}

static void on_termination(int number) {
  int error = errno;
  struct sigaction current;
  /* A program's own handler may call the one that it has replaced. */
  if (sigaction(SIGTERM, NULL, &current) != 0 || current.sa_handler != on_termination) {
    return;
  } else if (is_busy) {
    terminate_in_a_moment();
  } else {
    end_the_record();
    sigaction(SIGTERM, &next_termination, NULL);
    raise(SIGTERM);
  }
  errno = error;
}

/* A program's own choice for the signal stays as it is. */
static void await_the_termination(void) {
  static int is_awaited;
  Dl_info owner;
  if (!is_awaited && sigaction(SIGTERM, NULL, &next_termination) == 0 &&
      (next_termination.sa_handler == SIG_DFL ||
       (dladdr(next_termination.sa_handler, &owner) && starts_with(name_of(owner.dli_fname), "libranksum-")))) {
    is_awaited = sigaction(SIGTERM, &(struct sigaction){.sa_handler = on_termination, .sa_flags = SA_RESTART}, NULL) == 0;
  }
}
