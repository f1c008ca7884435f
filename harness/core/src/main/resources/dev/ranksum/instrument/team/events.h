/* The log of a process's teams: a mapped file of events of one size, which are linked by their numbers.
 * Valgrind runs one thread at a time, so the order in which things happened says nothing. The links let the
 * model find each chunk and each task, whichever thread has run it. TeamLog.java reads it. */

enum kind_of_event {
  /* The parts of a region. */
  AN_OUTER_REGION = 1, /* link: its team. cost and value: the clock before and after. Its totals follow */
  A_FOREIGN_REGION,    /* the same, of a thread that is not the process's first */
  THE_TOTALS,          /* cost: all work. value: the MPI calls before, link: those within. next: whether it is lost */
  A_TEAM,              /* link: its last member. next: its first workshare. value: its size */
  A_MEMBER,            /* begins a strand. link: the member before. value: the thread's number */
  A_WORKSHARE,         /* link: its last run, or the A_SINGLE of the thread that ran it. next: the next one */
  A_RUN,               /* pieces in ascending order. link: the first. next: the run before */
  A_PIECE,             /* begins the strand of a chunk or a task. link: the next of its run. value: its order */

  /* What a strand does. next: its next event. cost: the work until then. */
  A_FORK,              /* link: the team */
  A_BARRIER,
  A_LOOP,              /* link: the workshare */
  A_SINGLE,            /* link: the workshare */
  A_TURN,              /* link: the workshare. value: how many turns came before */
  AN_END_OF_A_TURN,    /* link: the workshare */
  A_LOCK,              /* value: its address. link: its kind */
  AN_UNLOCK,           /* value: its address */
  A_DEPENDENCE,        /* of the next task. value: the address. link: whether the task writes it */
  A_TASK,              /* link: its last run. value: whether its creator waits for it */
  A_TASKWAIT,
  A_GROUP,
  AN_END_OF_A_GROUP,
  A_CALL_OF_MPI,       /* value: its number */
};

struct team_event {
  unsigned next;
  unsigned link;
  long long cost;
  tally value;
  tally site : 56;
  tally kind : 8;
};

/* Beyond half of MOST_EVENTS, only the totals of each region are kept. Event 0 then takes all that is written. */
enum { EVENTS_OF_A_PAGE = 1 << 15, MOST_EVENTS = (1 << 26) - EVENTS_OF_A_PAGE };

static struct {
  struct team_event *pages[MOST_EVENTS / EVENTS_OF_A_PAGE];
  unsigned count;
  char is_growing;
  tally objects_seen;
  const void *said[4093];
} team_log;

static void map_a_page(unsigned page) {
  while (__atomic_test_and_set(&team_log.is_growing, __ATOMIC_ACQUIRE)) {
    sched_yield();
  }
  if (team_log.pages[page] == NULL) {
    char path[PATH_MAX];
    size_t bytes = EVENTS_OF_A_PAGE * sizeof(struct team_event);
    int file = open(file_of_this_process(path, "teams"), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    void *memory = file < 0 || posix_fallocate(file, page * bytes, bytes) != 0
                       ? MAP_FAILED
                       : mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, page * bytes);
    if (memory == MAP_FAILED) {
      give_up("cannot write ", path);
    }
    close(file);
    team_log.pages[page] = memory;
  }
  __atomic_clear(&team_log.is_growing, __ATOMIC_RELEASE);
}

static struct team_event *event_at(unsigned number) {
  if (team_log.pages[number / EVENTS_OF_A_PAGE] == NULL) {
    map_a_page(number / EVENTS_OF_A_PAGE);
  }
  return &team_log.pages[number / EVENTS_OF_A_PAGE][number % EVENTS_OF_A_PAGE];
}

/* Returns the first of some new events in a row. */
static unsigned take_events(int count) {
  unsigned first = __atomic_fetch_add(&team_log.count, count, __ATOMIC_RELAXED) + 1;
  if (first + count > MOST_EVENTS) {
    give_up("the program has more parallel regions than can be counted. Count a smaller problem.", "");
  }
  return first;
}

/* Beside the log lies a text with the loaded objects, and with what is not followed. */
#define note_of_teams(...)                                           \
  do {                                                               \
    char path[PATH_MAX];                                             \
    note_in(file_of_this_process(path, "openmp"), __VA_ARGS__);      \
  } while (0)

/* Whether an address is met for the first time, so that the notes stay short. */
static int is_news(const void *address) {
  size_t size = sizeof team_log.said / sizeof *team_log.said;
  for (size_t i = 0; i < size; i++) {
    const void *found = NULL;
    if (__atomic_compare_exchange_n(&team_log.said[((size_t)address + i) % size], &found, address, 0,
                                    __ATOMIC_RELAXED, __ATOMIC_RELAXED) ||
        found == address) {
      return found == NULL;
    }
  }
  return 1;
}
