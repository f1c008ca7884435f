/* A strand is what one thread does from its start to its end: as a member of a team, or in a task. The library
 * stands before each entry of the runtime that may wait or deal out work, and logs it in the caller's strand. */

struct strand {
  struct team *team;
  unsigned last;
  int is_final;

  /* Of a member. */
  int number;
  unsigned workshare;
  enum { NO_LOOP, A_STATIC_LOOP, A_DEALT_LOOP } loop;
  int is_dealt;
  unsigned loop_event;
  unsigned piece;

  /* Of a task of LLVM's. */
  void *task;
  int goes_on;
};

struct team {
  /* GOMP_parallel_reductions reads the first word of a region's data. */
  long first_word;
  void *code;
  void *data;
  int count;
  unsigned event;
  unsigned totals;
  int size;
  /* Whether other threads run beside each member, in this team or in one around it. */
  int is_shared;
  int is_a_league;
  int is_serialised;
  struct strand *outer;
  void *starter;
  struct strand of_the_starter;
};

static PER_THREAD struct strand *strand;
static PER_THREAD tally last_reading, last_atomics;

/* A runtime calls its own entries, as LLVM's does for those of GCC's. */
static PER_THREAD char in_runtime;

/* A runtime that has no second thread waits for nothing. What it does then repeats, and counts as instructions. */
static int has_workers;

/* The runtime's threads are only counted while they run the program's code. */
static int starts_a_worker(void) {
  has_workers |= in_runtime;
  return in_runtime;
}

/* The model then runs the whole region on one thread. */
static void lose_the_region(const char *what) {
  if (strand != NULL) {
    event_at(strand->team->totals)->next = 1;
  }
  if (is_news(what)) {
    note_of_teams("unfollowed %s\n", what);
  }
}

static unsigned new_event(enum kind_of_event kind, tally value, unsigned link, const void *site) {
  if (team_log.count > MOST_EVENTS / 2) {
    lose_the_region("more than 33 million events of OpenMP");
    return 0;
  }
  unsigned number = take_events(1);
  *event_at(number) = (struct team_event){0, link, 0, value, (tally)site, kind};
  return number;
}

static unsigned log_in_the_strand(enum kind_of_event kind, tally value, unsigned link, const void *site) {
  unsigned number = new_event(kind, value, link, site);
  event_at(strand->last)->next = number;
  return strand->last = number;
}

/* An atomic instruction takes its cache line from the other cores. Which line it is, nobody has noted. */
enum { PRICE_OF_AN_ATOMIC = 50 };

/* Gives the strand what the thread has done since the last reading. The count must be off. */
static void charge_the_strand(void) {
  tally now = path_clock(), atomics = read_atomics();
  if (strand != NULL) {
    tally price = strand->team->is_shared ? PRICE_OF_AN_ATOMIC * (atomics - last_atomics) : 0;
    tally cost = now - last_reading + price;
    __atomic_fetch_add(&priced_by_all, price, __ATOMIC_RELAXED);
    event_at(strand->last)->cost += cost;
    __atomic_fetch_add(&event_at(strand->team->totals)->cost, cost, __ATOMIC_RELAXED);
  }
  last_reading = now;
  last_atomics = atomics;
}

static void mark_the_strand(struct mark *mark) {
  if (strand != NULL) {
    charge_the_strand();
    mark->event = strand->last;
    mark->cost_of_the_event = event_at(strand->last)->cost;
  }
  mark->strand = strand;
  mark->last_reading = last_reading;
}

/* Forgets the turns of a loop of polls, with the locks that they took. Returns 0 if they had any other construct. */
static int rewind_the_strand(const struct mark *mark, tally waited) {
  if (strand == NULL || mark->event == 0) {
    return strand == NULL && mark->strand == NULL && last_reading == mark->last_reading;
  }
  charge_the_strand();
  struct team_event *first = event_at(mark->event);
  long long cost = first->cost - mark->cost_of_the_event;
  int locks = 0;
  for (unsigned number = mark->event; number != strand->last;) {
    struct team_event *event = event_at(number = event_at(number)->next);
    if (number == 0 || (event->kind != A_LOCK && event->kind != AN_UNLOCK)) {
      return 0;
    }
    locks += event->kind == A_LOCK ? 1 : -1;
    cost += event->cost;
  }
  if (locks == 0) {
    strand->last = mark->event;
    first->next = 0;
    first->cost = mark->cost_of_the_event;
    last_reading -= waited;
    __atomic_fetch_sub(&event_at(strand->team->totals)->cost, cost, __ATOMIC_RELAXED);
    __atomic_fetch_sub(&priced_by_all, cost - waited, __ATOMIC_RELAXED);
  }
  return locks == 0;
}

static void stop_for_the_runtime(void) {
  go(IN_A_LOG);
  in_runtime = 1;
  charge_the_strand();
}

static void go_on_with_the_program(void) {
  last_reading = path_clock();
  last_atomics = read_atomics();
  in_runtime = 0;
  go(0);
}

/* Where a thread is while the runtime calls the program back. */
struct interruption {
  struct strand *strand;
  char in_runtime;
  char was_off;
};

static struct interruption interrupt(void) {
  return (struct interruption){strand, in_runtime, go(IN_A_LOG)};
}

static void resume(struct interruption before) {
  strand = before.strand;
  in_runtime = before.in_runtime;
  go(before.was_off);
}

/* For a function that the runtime calls for the current strand, such as a reduction's. */
static void call_back(void *function, long a, long b, long c) {
  struct interruption before = interrupt();
  go_on_with_the_program();
  ((void (*)(long, long, long))function)(a, b, c);
  stop_for_the_runtime();
  resume(before);
}

/* A function of a runtime. Python loads libraries outside the global scope, and each may bring its own runtime. */
struct gate {
  const char *symbol;
  void *global;
  struct local_definition {
    struct local_definition *next;
    const void *user;
    void *function;
  } *locals;
};

/* With RTLD_NEXT, glibc before 2.36 gives a function's oldest version. Only these have one that differs. */
static void *newest_version(void *function, const char *symbol) {
  Dl_info object;
  int differs = strstr(symbol, "nest_lock") != NULL || strstr(symbol, "pthread_cond") != NULL;
  void *library = differs && dladdr(function, &object) ? dlopen(object.dli_fname, RTLD_LAZY | RTLD_NOLOAD) : NULL;
  return library != NULL ? dlsym(library, symbol) : function;
}

static long do_nothing(void) {
  return 0;
}

static void *look_up(struct gate *gate, const void *user) {
  /* dlsym may call an allocator that takes a mutex. */
  static PER_THREAD char is_looking;
  if (is_looking) {
    return do_nothing;
  }
  is_looking = 1;
  int before = go(1);
  void *function = dlsym(RTLD_NEXT, gate->symbol);
  if (function != NULL) {
    function = gate->global = newest_version(function, gate->symbol);
  } else if ((function = next_definition(gate->symbol, (void *)user)) != NULL) {
    struct local_definition *found = allocated(malloc(sizeof *found));
    function = newest_version(function, gate->symbol);
    *found = (struct local_definition){gate->locals, user, function};
    __atomic_store_n(&gate->locals, found, __ATOMIC_RELEASE);
  } else {
    give_up("no library defines ", gate->symbol);
  }
  is_looking = 0;
  go(before);
  return function;
}

static void *behind(struct gate *gate, const void *user) {
  if (gate->global != NULL) {
    return gate->global;
  }
  for (struct local_definition *known = gate->locals; known != NULL; known = known->next) {
    if (known->user == user) {
      return known->function;
    }
  }
  return look_up(gate, user);
}

/* Each argument of the runtimes' entries is an integer or a pointer. */
struct entrance {
  long (*real)(WORDS);
  const char *symbol;
  const char *site;
  long words[13];
};

static long pass_on(const struct entrance *call) {
  const long *w = call->words;
  int before = go(in_mpi != 0);
  long result = call->real(w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7], w[8], w[9], w[10], w[11], w[12]);
  go(before);
  return result;
}

/* A team of one does all in the program's order, so only its locks can matter. */
#define IN_A_TEAM (strand != NULL && strand->team->size > 1)
#define BESIDE_OTHERS (strand != NULL && strand->team->is_shared)

/* Defines an entry. Where it matters, a handler gets the call and the further arguments, with the count off.
 * After a tail call the caller is this library, so a team's runtime is found by the region's code. */
#define GATE(name, matters, handler, ...)                                           \
  long before_##name(WORDS) __asm__(#name);                                         \
  long before_##name(WORDS) {                                                       \
    static struct gate gate = {#name};                                              \
    const char *site = (char *)__builtin_return_address(0) - 1;                     \
    long (*real)(WORDS) = behind(&gate, strand != NULL ? strand->team->code : site); \
    if (!(matters) || in_runtime || in_mpi) {                                       \
      return real(THE_WORDS);                                                       \
    }                                                                               \
    stop_for_the_runtime();                                                         \
    struct entrance call = {real, #name, site, {THE_WORDS}};                        \
    long result = handler(&call, ##__VA_ARGS__);                                    \
    go_on_with_the_program();                                                       \
    return result;                                                                  \
  }

/* For an entry that is one event, and nothing more. */
static long log_and_pass_on(struct entrance *call, enum kind_of_event kind) {
  log_in_the_strand(kind, 0, 0, call->site);
  return pass_on(call);
}

#define MARKS(name, kind) GATE(name, IN_A_TEAM, log_and_pass_on, kind)
#define MAY_WAIT(name) GATE(name, IN_A_TEAM, pass_on)

/* The entry may run the program's code, so its count is on. */
static long pass_on_unfollowed(struct entrance *call) {
  lose_the_region(call->symbol);
  go_on_with_the_program();
  long result = pass_on(call);
  stop_for_the_runtime();
  return result;
}

static long wait_unfollowed(struct entrance *call) {
  lose_the_region(call->symbol);
  return pass_on(call);
}

#define NOT_FOLLOWED(name) GATE(name, 1, pass_on_unfollowed)
#define WAITS_UNFOLLOWED(name) GATE(name, BESIDE_OTHERS, wait_unfollowed)

/* Without OMP_CANCELLATION, nothing is cancelled. */
static long cancel(struct entrance *call) {
  long result = pass_on(call);
  if ((char)result) {
    lose_the_region("omp cancel");
  }
  return result;
}
