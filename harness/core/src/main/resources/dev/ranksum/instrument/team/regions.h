/* Parallel regions, and the work that a team shares. Which thread gets a chunk is left to the model. */

static int ask_the_runtime(struct gate *gate, const struct team *team) {
  return ((int (*)(void))behind(gate, team->code))();
}

static void log_a_call_of_mpi(tally number) {
  if (strand != NULL) {
    charge_the_strand();
    log_in_the_strand(A_CALL_OF_MPI, number, 0, NULL);
  }
}

static void forget_the_parents_teams(void) {
  memset(&team_log, 0, sizeof team_log);
  strand = NULL;
}

static void prepare_for_teams(void) {
  static int is_prepared;
  if (!__atomic_exchange_n(&is_prepared, 1, __ATOMIC_RELAXED)) {
    const char *threads = getenv("OMP_NUM_THREADS");
    has_workers |= threads == NULL || strcmp(threads, "1") != 0;
    note_of_teams("offered %d\n", threads != NULL ? atoi(threads) : 1);
    at_a_call_of_mpi = log_a_call_of_mpi;
    pthread_atfork(NULL, NULL, forget_the_parents_teams);
  }
  look_at_new_objects();
}

/* A runtime that adjusts its teams goes by the cores and the load of the machine. So it is never told to, as
 * with OMP_DYNAMIC. Fortran passes an address. */
static int wants_dynamic_teams;

#define DYNAMIC_TEAMS(suffix, type, value)                              \
  void set_dynamic##suffix(type wish) __asm__("omp_set_dynamic" #suffix); \
  void set_dynamic##suffix(type wish) {                                 \
    wants_dynamic_teams = (value) != 0;                                 \
  }

DYNAMIC_TEAMS(, int, wish)
DYNAMIC_TEAMS(_, const int *, *wish)
DYNAMIC_TEAMS(_8_, const long long *, *wish)

int omp_get_dynamic(void) {
  return wants_dynamic_teams;
}

int omp_get_dynamic_(void) {
  return wants_dynamic_teams;
}

/* The thread has stopped for the runtime. A region is known by its code, whose line is that of the directive. */
static void open_the_region(struct team *team) {
  team->outer = strand;
  team->starter = &strand;
  team->of_the_starter.team = team;
  unsigned fork;
  if (strand != NULL) {
    team->totals = strand->team->totals;
    fork = log_in_the_strand(A_FORK, 0, 0, NULL);
  } else {
    prepare_for_teams();
    fork = take_events(2);
    team->totals = fork + 1;
    *event_at(team->totals) = (struct team_event){has_unknown_entries, 0, 0, calls_of_mpi, 0, THE_TOTALS};
    *event_at(fork) = (struct team_event){0, 0, last_reading, 0, (tally)team->code,
                                          syscall(SYS_gettid) == getpid() ? AN_OUTER_REGION : A_FOREIGN_REGION};
  }
  strand = &team->of_the_starter;
  team->event = new_event(A_TEAM, 0, 0, team->code);
  event_at(fork)->link = team->event;
  if (team->is_a_league) {
    lose_the_region("omp teams");
  }
  strand = NULL;
  go(has_workers);
}

static void close_the_region(struct team *team) {
  stop_for_the_runtime();
  strand = team->outer;
  if (strand == NULL) {
    struct team_event *region = event_at(team->totals - 1);
    event_at(team->totals)->link = calls_of_mpi - event_at(team->totals)->value;
    region->value = last_reading;
    /* The region has a price of its own, so it is no part of that thread's work. */
    spun += region->kind == A_FOREIGN_REGION ? last_reading - region->cost : 0;
  }
  go_on_with_the_program();
}

/* The count must be off. */
static void join_the_team(struct team *team, struct strand *own) {
  static struct gate size = {"omp_get_num_threads"}, number = {"omp_get_thread_num"};
  in_runtime = 1;
  strand = team->starter == &strand ? &team->of_the_starter : own;
  *strand = (struct strand){team, .number = ask_the_runtime(&number, team)};
  event_at(team->event)->value = team->size = ask_the_runtime(&size, team);
  team->is_shared = team->size > 1 || (team->outer != NULL && team->outer->team->is_shared);
  strand->last = new_event(A_MEMBER, strand->number, 0, NULL);
  event_at(strand->last)->link = __atomic_exchange_n(&event_at(team->event)->link, strand->last, __ATOMIC_ACQ_REL);
  /* What a runtime without workers has counted since the region began. */
  if (team->size == 1) {
    charge_the_strand();
  }
  go_on_with_the_program();
}

/* A team of one may still have tasks to run, which the library does not stand before. So its count stays on. */
static void leave_the_team(struct team *team, struct interruption before) {
  if (team->size > 1 || team->is_a_league) {
    stop_for_the_runtime();
    resume(before);
  }
}

/* All members meet the same workshares in the same order. */
static unsigned next_workshare(void) {
  unsigned *next = &event_at(strand->workshare != 0 ? strand->workshare : strand->team->event)->next;
  unsigned none = 0;
  if (*next == 0) {
    __atomic_compare_exchange_n(next, &none, new_event(A_WORKSHARE, 0, 0, NULL), 0, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
  }
  return strand->workshare = *next;
}

/* Begins the strand of a chunk or a task. It follows the thread's last piece, if there is one with a lower order. */
static unsigned new_piece(unsigned owner, unsigned last, long order) {
  int follows = last != 0 && (long)event_at(last)->value < order;
  unsigned before = follows ? last : new_event(A_RUN, 0, 0, NULL);
  unsigned piece = new_event(A_PIECE, order, 0, NULL);
  event_at(before)->link = piece;
  if (!follows) {
    event_at(before)->next = __atomic_exchange_n(&event_at(owner)->link, before, __ATOMIC_ACQ_REL);
  }
  return piece;
}

/* The member has asked for a chunk. Those of a static schedule stay in its own strand. */
static void take_a_chunk(int has_one, long order) {
  if (strand->loop == NO_LOOP) {
    unsigned workshare = next_workshare();
    strand->loop = strand->is_dealt ? A_DEALT_LOOP : A_STATIC_LOOP;
    strand->loop_event = strand->is_dealt ? log_in_the_strand(A_LOOP, 0, workshare, NULL) : 0;
    strand->piece = 0;
  }
  if (strand->loop == A_DEALT_LOOP) {
    strand->last = has_one ? strand->piece = new_piece(strand->workshare, strand->piece, order) : strand->loop_event;
  }
  strand->loop = has_one ? strand->loop : NO_LOOP;
}

/* What "schedule(runtime)" stands for, as an omp_sched_t. */
enum { OMP_STATIC = 1, OMP_AUTO = 4 };

static int schedule_of_the_runtime(void) {
  static struct gate gate = {"omp_get_schedule"};
  int kind, chunk;
  ((void (*)(int *, int *))behind(&gate, strand->team->code))(&kind, &chunk);
  return kind & 0xFF;
}

static long log_a_single(int runs_it) {
  unsigned workshare = next_workshare();
  unsigned event = log_in_the_strand(A_SINGLE, 0, workshare, NULL);
  if (runs_it) {
    event_at(workshare)->link = event;
  }
  return runs_it;
}

/* Any thread may run a single, and GCC's code does not tell where it ends. If it is always the first thread, the
 * log repeats. The model gives it to the one that comes first. */
static long choose_for_a_single(struct entrance *call) {
  return log_a_single(strand->number == 0);
}

static long take_a_turn(struct entrance *call) {
  long result = pass_on(call);
  log_in_the_strand(A_TURN, event_at(strand->workshare)->value++, strand->workshare, call->site);
  return result;
}

static long end_a_turn(struct entrance *call) {
  log_in_the_strand(AN_END_OF_A_TURN, 0, strand->workshare, NULL);
  return pass_on(call);
}

/* Stands before a task's own data. */
struct task {
  /* GCC's runtime reads and writes the first words of the data. */
  long first_words[3];
  void *code;
  unsigned event;
  struct strand own;
  struct strand *outer;

  /* Of GCC's. The data is at the offset, once it has been copied there. */
  void *copy;
  char *original;
  long offset;
  int is_copied;
  int words_written;

  /* Of LLVM's. A loop's lower bound is at the offset. */
  int has_a_destructor;
};

static void log_a_dependence(const void *address, int writes) {
  if (address == NULL) {
    lose_the_region("omp_all_memory");
  }
  log_in_the_strand(A_DEPENDENCE, (tally)address, writes, NULL);
}

static void log_a_task(struct task *task, int is_awaited) {
  task->event = log_in_the_strand(A_TASK, is_awaited || strand->is_final, 0, NULL);
  task->own.team = strand->team;
  task->own.is_final |= strand->is_final;
}

/* The count must be off. */
static void begin_the_task(struct task *task, long order) {
  task->outer = strand;
  strand = &task->own;
  strand->last = new_piece(task->event, 0, order);
}
