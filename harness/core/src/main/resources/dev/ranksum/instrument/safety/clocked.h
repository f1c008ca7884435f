/* Gives each call of the critical path's log its thread's clock. How often a poll finds nothing depends on
 * timing. So that is not logged, and the turns of a loop that only waits are no work. What the program does
 * after a poll goes into the flags of the poll's site. */

#define PER_THREAD __thread __attribute__((tls_model("initial-exec")))

/* The most that a turn of a loop costs which only waits, and what each of its requests may add to that. */
#define A_TURN (Py_IsInitialized != NULL ? 20000 : 1000)
#define PER_REQUEST 100

#define LONGEST_STREAK 64

/* A program that leaves a loop by itself after so many laps does not wait there. */
#define LAPS_OF_WORK 8

/* The habits of a site. Decoder.java reads the first four. */
enum {
  /* After a poll that found nothing, the program has gone on with its work. */
  GOES_ON = 2,
  /* It has polled again at once, perhaps over several requests in turn. */
  SPINS = 4,
  ROTATES = 8,
  /* Timing decides in which order the call gives its requests. */
  IS_UNSTEERED = 16,
  /* The little work between its polls is real. */
  WORKS = 32,
  /* It does not go on without a true answer. */
  INSISTS = 64,
  /* Its first request has not come in time. */
  IS_IMPATIENT = 128
};

struct poll {
  tally site, subject;
  /* Whether it has no active request. */
  int is_idle;
  /* Its first and last number in the streak. */
  tally first, last, laps;
  tally fruitless_before;
  struct mark mark;
};

/* The polls in a row that have found nothing, with little work between them. A loaded library has little room
 * for a thread's variables, so the list is on the heap. */
static PER_THREAD struct {
  tally count, denials, fruitless;
  tally clock;
  /* The site of the last poll, if that had no active request. */
  tally idle_site;
  int length;
  struct poll *polls;
} streak;

/* What has been taken for waiting at a site. An entry's bytes are its address. */
struct waiting {
  struct turns turns;
  tally fruitless;
};

static struct map waiting_by_site;

/* The polls that MPI itself has answered with nothing. */
static tally fruitless_polls;

static int is_a_poll(const struct call *call) {
  enum kind kind = kinds[call->function].kind;
  return call->given.flag != NULL && ((kind == COMPLETES && kinds[call->function].detail & POLLS) || kind == PROBES ||
                                      call->function == ID_Win_test || call->function == ID_Parrived);
}

static int lists_an_active_request(const struct call *call) {
  for (int i = 0; i < call->length; i++) {
    if (call->listed[i].request != NULL && call->listed[i].request->is_active) {
      return 1;
    }
  }
  return 0;
}

static struct poll poll_of(struct call *call) {
  tally subject = mix(call->given.peer, call->given.tag);
  for (int i = 0; i < call->length; i++) {
    subject = mix(subject, (uintptr_t)call->listed[i].handle);
  }
  return (struct poll){site_of(call->function, call->frame)->key, subject,
                       kinds[call->function].kind == COMPLETES && !lists_an_active_request(call)};
}

static int habits_of(tally site) {
  return find(&sites, site)->count;
}

static void learn(tally key, int habit) {
  struct entry *site = find(&sites, key);
  if ((site->count & habit) != habit) {
    site->count |= habit;
    set_flags(site->bytes >> 1, site->count | (site->bytes & 1));
  }
}

static struct poll *in_the_streak(struct poll poll) {
  for (struct poll *one = streak.polls; one < streak.polls + streak.length; one++) {
    if (one->site == poll.site && one->subject == poll.subject) {
      return one;
    }
  }
  return NULL;
}

/* The loop has the polls since the last time. Those before may belong to the work that has led to it. */
static void close_a_lap(struct poll *poll) {
  int members = 0;
  for (struct poll *one = streak.polls; one < streak.polls + streak.length; one++) {
    members += one->last >= poll->last && !one->is_idle;
  }
  for (struct poll *one = streak.polls; one < streak.polls + streak.length; one++) {
    if (one->last >= poll->last && !one->is_idle && !poll->is_idle) {
      learn(one->site, members > 1 ? SPINS | ROTATES : SPINS);
    }
  }
  poll->laps += !poll->is_idle;
  poll->last = streak.count;
}

/* The program has left by itself the polls that it has not made since the one with some number. */
static void learn_what_was_left(tally number) {
  for (struct poll *one = streak.polls; one < streak.polls + streak.length; one++) {
    if (one->last < number && one->laps >= LAPS_OF_WORK) {
      learn(one->site, GOES_ON | WORKS);
    }
  }
}

static void end_the_streak(int habit) {
  for (struct poll *one = streak.polls; one < streak.polls + streak.length; one++) {
    learn(one->site, one->is_idle ? 0 : habit);
  }
  streak.count = streak.denials = streak.length = 0;
}

static void go_on(void) {
  learn_what_was_left(streak.count + 1);
  end_the_streak(GOES_ON);
}

/* A site's habits are only known now. So the counts lose nothing at one that has turned out to work. */
static void after_the_last_call(void) {
  struct turns all = {0};
  go_on();
  for (struct entry *site = waiting_by_site.entries; site < waiting_by_site.entries + waiting_by_site.capacity; site++) {
    const struct waiting *waiting = (struct waiting *)(uintptr_t)site->bytes;
    if (site->used && (habits_of(site->key) & (SPINS | WORKS)) == SPINS) {
      all.instructions += waiting->turns.instructions;
      all.accesses += waiting->turns.accesses;
      all.misses += waiting->turns.misses;
      all.last_misses += waiting->turns.last_misses;
      fruitless_polls -= waiting->fruitless;
    }
  }
  host.leave_out_turns(all, fruitless_polls);
}

static void find_nothing(struct call *call, int is_true) {
  struct poll poll = poll_of(call);
  struct poll *earlier = in_the_streak(poll);
  if (poll.is_idle && streak.count == 0 && streak.idle_site == poll.site) {
    learn(poll.site, GOES_ON);
  }
  poll.first = poll.last = ++streak.count;
  if (earlier != NULL) {
    close_a_lap(earlier);
  } else if (streak.length < LONGEST_STREAK) {
    poll.fruitless_before = streak.fruitless;
    host.set_a_mark(&poll.mark);
    streak.polls[streak.length++] = poll;
  }
  streak.fruitless += is_true && !poll.is_idle;
  fruitless_polls += is_true && !poll.is_idle;
  streak.idle_site = poll.is_idle ? poll.site : 0;
  streak.clock = host.read_clock();
}

/* It counts as if the streak's first poll at this site had found something. */
static void find_something(struct call *call) {
  struct poll poll = poll_of(call);
  struct poll *earlier = in_the_streak(poll);
  struct poll *first = streak.polls;
  streak.count++;
  if (earlier != NULL) {
    close_a_lap(earlier);
  }
  while (first < streak.polls + streak.length && first->site != poll.site) {
    first++;
  }
  int has_waited = first < streak.polls + streak.length;
  learn_what_was_left(has_waited ? first->first : streak.count);
  if (has_waited && !(habits_of(poll.site) & WORKS)) {
    struct entry *entry = find_or_add(&waiting_by_site, poll.site);
    entry->bytes = entry->bytes != 0 ? entry->bytes : (uintptr_t)allocated(calloc(1, sizeof(struct waiting)));
    struct waiting *waiting = (struct waiting *)(uintptr_t)entry->bytes;
    waiting->fruitless += host.take_for_waiting(&first->mark, &waiting->turns) ? streak.fruitless - first->fruitless_before : 0;
  }
  end_the_streak(0);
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
    go_on();
    log_clock();
    return;
  }
  if (streak.polls == NULL) {
    streak.polls = allocated(malloc(LONGEST_STREAK * sizeof *streak.polls));
  }
  int requests = kinds[call->function].detail & (ALL | ANY | SOME) && call->given.n > 0 ? call->given.n : 0;
  if (streak.count > 0 && host.read_clock() - streak.clock > A_TURN + (tally)PER_REQUEST * requests) {
    /* One long turn among short ones, as for a collection of garbage, does not show that those are work. */
    if (streak.length > 0 && streak.polls[streak.length - 1].site != site_of(call->function, call->frame)->key) {
      learn_what_was_left(streak.count + 1);
    }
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
      find_nothing(call, 1);
      return 0;
    }
    find_something(call);
    log_clock();
  }
  /* A program that gives a request up after a test may try a new one for ever. */
  const struct request *given_up = (kind == FREES || kind == CANCELS) && call->length > 0 ? call->listed[0].request : NULL;
  if (given_up != NULL && given_up->is_active && given_up->answers.denials > 0) {
    learn(given_up->answers.site, INSISTS);
  }
  if (kind == NOT_FOLLOWED || (call->posted != NULL && call->posted->operations[0].event == OTHER)) {
    log_price(call);
  }
  /* A send that MPI may buffer tells the program nothing of its other requests. */
  wait_count -= kind == SENDS && call->wait != 0 && kinds[call->function].detail != SYNCHRONOUS;
  return 1;
}
