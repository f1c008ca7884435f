/* Gives each call of the critical path's log its thread's clock. How often a poll finds nothing depends on
 * timing. So that is not logged, and neither is the little work between two such polls. What the program does
 * after them goes into the flags of the poll's site. */

#define PER_THREAD __thread __attribute__((tls_model("initial-exec")))

/* The most that a turn of a loop costs which only waits, and what each of its requests may add to that. */
#define A_TURN (Py_IsInitialized != NULL ? 20000 : 1000)
#define PER_REQUEST 100

#define LONGEST_STREAK 64

/* A program that polls at a site goes on with its work, or spins there, perhaps over several requests in turn. */
enum { GOES_ON = 2, SPINS = 4, ROTATES = 8 };

/* The polls in a row that have found nothing, with no work between them. */
static PER_THREAD struct {
  int is_open;
  tally clock;
  tally waited;
  /* The site of the last poll, if that had no active request. */
  tally idle_site;
  int length;
  struct poll {
    tally site, subject;
  } polls[LONGEST_STREAK];
} streak;

static PER_THREAD struct {
  enum { NONE, UNDER_WAY, A_LOOP } state;
} trial;

static int is_a_poll(const struct call *call) {
  enum kind kind = kinds[call->function].kind;
  return call->given.flag != NULL && ((kind == COMPLETES && kinds[call->function].detail & POLLS) || kind == PROBES ||
                                      call->function == ID_Win_test || call->function == ID_Parrived);
}

static struct poll poll_of(struct call *call) {
  const struct arguments *given = &call->given;
  int has_requests = kinds[call->function].kind == COMPLETES && call->length > 0;
  return (struct poll){site_of(call->function, call->frame)->key,
                       has_requests ? (uintptr_t)call->listed[0].handle : mix(given->peer, given->tag)};
}

static void learn(tally key, int habit) {
  struct entry *site = find(&sites, key);
  if ((site->count & habit) != habit) {
    site->count |= habit;
    set_flags(site->bytes >> 1, site->count | (site->bytes & 1));
  }
}

/* What lay between the polls was work after all, unless the program has stayed until one found something. */
static void end_the_streak(int habit) {
  host.take_for_waiting(habit == GOES_ON ? -streak.waited : 0);
  streak.waited = 0;
  for (int i = 0; habit != 0 && i < streak.length; i++) {
    learn(streak.polls[i].site, habit);
  }
  streak.is_open = streak.length = 0;
}

static void after_the_last_call(void) {
  end_the_streak(GOES_ON);
}

static int lists_an_active_request(const struct call *call) {
  for (int i = 0; i < call->length; i++) {
    if (call->listed[i].request != NULL && call->listed[i].request->is_active) {
      return 1;
    }
  }
  return 0;
}

/* Returns whether the streak has had this poll before. */
static int closes_a_loop(struct poll poll) {
  for (int i = 0; i < streak.length; i++) {
    if (streak.polls[i].site == poll.site && streak.polls[i].subject == poll.subject) {
      for (int j = 0; j < streak.length; j++) {
        learn(streak.polls[j].site, streak.length > 1 ? SPINS | ROTATES : SPINS);
      }
      return 1;
    }
  }
  return 0;
}

static void find_nothing(struct call *call) {
  struct poll poll = poll_of(call);
  int is_idle = kinds[call->function].kind == COMPLETES && !lists_an_active_request(call);
  if (is_idle && !streak.is_open && streak.idle_site == poll.site) {
    learn(poll.site, GOES_ON);
  } else if (!is_idle && !closes_a_loop(poll) && streak.length < LONGEST_STREAK) {
    streak.polls[streak.length++] = poll;
  }
  streak.idle_site = is_idle ? poll.site : 0;
  streak.is_open = 1;
  streak.clock = host.read_clock();
}

/* The first thread of a process has its clock logged from zero, and any other from its first call. */
static void log_clock(void) {
  static PER_THREAD enum { UNSEEN, FIRST, ANOTHER } thread;
  static PER_THREAD tally logged;
  tally now = host.read_clock();
  if (thread == UNSEEN) {
    thread = syscall(SYS_gettid) == getpid() ? FIRST : ANOTHER;
    logged = thread == FIRST ? 0 : now;
  }
  host.count_a_call();
  begin(CLOCK, thread == ANOTHER);
  put(now - logged);
  commit();
  logged = now;
  streak.idle_site = 0;
}

static void before_a_call(struct call *call) {
  if (!is_a_poll(call)) {
    end_the_streak(GOES_ON);
    log_clock();
    return;
  }
  tally turn = host.read_clock() - streak.clock;
  int requests = kinds[call->function].detail & (ALL | ANY | SOME) && call->given.n > 0 ? call->given.n : 0;
  if (streak.is_open && turn <= A_TURN + (tally)PER_REQUEST * requests) {
    host.take_for_waiting(turn);
    streak.waited += turn;
  } else {
    end_the_streak(GOES_ON);
  }
}

static void log_price(struct call *call) {
  const struct data *data = &call->given.first;
  struct type *type = data->count > 0 ? type_of(data->type) : NULL;
  int site = site_number(call);
  begin(PRICE, 0);
  put(site);
  put(type != NULL ? data->count * type->size : 0);
  commit();
}

/* Returns whether there is anything to log of how the call has ended. */
static int after_a_call(struct call *call, int result) {
  enum kind kind = kinds[call->function].kind;
  if (is_a_poll(call)) {
    if (result == MPI_SUCCESS && (kind == COMPLETES ? completions(call) == 0 || !lists_an_active_request(call)
                                                    : !*call->given.flag)) {
      find_nothing(call);
      return 0;
    }
    closes_a_loop(poll_of(call));
    end_the_streak(0);
    log_clock();
  }
  if (kind == NOT_FOLLOWED || (call->posted != NULL && call->posted->operations[0].event == OTHER)) {
    log_price(call);
  }
  /* A send that MPI may buffer tells the program nothing of its other requests. */
  wait_count -= kind == SENDS && call->wait != 0 && kinds[call->function].detail != SYNCHRONOUS;
  return 1;
}

/* Only a poll that finds nothing shows what its site does. So a site's first new requests are said once
 * not to be complete, as MPI may do. */
#define continues_the_trial(call) 0

static void consider_a_trial(struct call *call) {
  int is_in_doubt = may_be_denied(call) && site_of(call->function, call->frame)->count == 0;
  trial.state = is_in_doubt && host.permits_a_denial() ? UNDER_WAY : NONE;
}

static int denies(struct call *call) {
  if (trial.state == UNDER_WAY) {
    deny(call);
    find_nothing(call);
  }
  return trial.state == UNDER_WAY;
}
