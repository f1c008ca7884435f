/* In a launch in another order, the ranks of a node tell each other what they are doing, through a mapped
 * file. A rank that is held can so wait for a lull, in which no rank can go on without a held one. A lull
 * is measured in the turns that the ranks have had, so the machine's load does not matter. */

#define SEATS 4096
#define BUCKETS 4096

/* A collective passes through its ranks several times, and the board sees none of that. */
#define ROUNDS_OF_A_LULL 3
#define POLLS_OF_A_TURN 4
#define SWITCHES_OF_A_TURN 4
#define NANOSECONDS_OF_A_TURN 300000

/* The ranks of other nodes are taken to have sent all that they can after so long. */
#define NANOSECONDS_FOR_OTHER_NODES 200000000

enum doing { WORKING, WAITING, POLLING, HELD, GONE };

struct seat {
  _Atomic enum doing doing;
  _Atomic int process, rank, ranks;
  _Atomic tally polls;
  /* Of one that is held: the last lull that it has seen, and whom it is about to send to, or 0. */
  _Atomic tally lull, addressee;
};

static struct board {
  _Atomic int taken;
  _Atomic tally changes, lulls;
  /* For how long some rank has been held, and when that was last added to. */
  _Atomic tally held, counted_until;
  /* By the hash of a receiver and a tag, the receives from any source that have been posted as such. */
  _Atomic int awaited[BUCKETS];
  struct seat seats[SEATS];
} *board;

/* NULL in any other launch. */
static struct seat *seat;

/* In nanoseconds. A rank may compute for hours, or wait for something outside MPI. */
static tally patience;

/* Ranks share a board if they share a kernel, and know each other's processes by the same numbers. */
static void take_a_seat(void) {
  char boot[40] = "", path[PATH_MAX + 128];
  struct stat space = {0};
  FILE *text = fopen("/proc/sys/kernel/random/boot_id", "re");
  if (text == NULL || fscanf(text, "%39s", boot) != 1) {
    gethostname(boot, sizeof boot - 1);
  }
  if (text != NULL) {
    fclose(text);
  }
  stat("/proc/self/ns/pid", &space);
  snprintf(path, sizeof path, "%s/ranksum-order.%s-%llu.board", ranksum_gate.folder, boot, (tally)space.st_ino);
  int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  int has_room = file >= 0 && posix_fallocate(file, 0, sizeof *board) == 0;
  board = has_room ? mmap(NULL, sizeof *board, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0) : MAP_FAILED;
  close(file);
  int number = board != MAP_FAILED ? board->taken++ : SEATS;
  if (number < SEATS) {
    seat = &board->seats[number];
    seat->process = getpid();
  }
}

/* Ranksum tells the user that the order was partly left to chance. */
static void admit_to_chance(void) {
  static int is_told;
  char path[PATH_MAX + 64];
  if (!is_told++) {
    snprintf(path, sizeof path, "%s/ranksum-order.chance", ranksum_gate.folder);
    close(open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666));
  }
}

static void announce(enum doing doing) {
  board->changes++;
  seat->doing = doing;
}

static int seats_taken(void) {
  int taken = board->taken;
  return taken < SEATS ? taken : SEATS;
}

/* A test may run several jobs. To wait for one of the same size only costs time. */
static int is_a_fellow(const struct seat *other) {
  return other->doing != GONE && (other->ranks == 0 || other->ranks == seat->ranks);
}

/* Sleeps a little. Returns whether there was patience left for that. */
static int linger(void) {
  tally before = nanoseconds(CLOCK_MONOTONIC);
  if (board->held >= patience) {
    admit_to_chance();
    return 0;
  }
  usleep(100);
  tally now = nanoseconds(CLOCK_MONOTONIC);
  tally counted = atomic_exchange(&board->counted_until, now);
  board->held += counted >= now ? 0 : now - (counted > before ? counted : before);
  return 1;
}

/* What a process has had of the processor. */
struct turns {
  tally polls, time, switches;
  char state;
};

static struct turns turns_of(const struct seat *other) {
  struct turns turns = {.polls = other->polls, .state = 'Z'};
  char line[128];
  clockid_t clock;
  struct timespec time;
  if (other->doing != WAITING) {
    return turns;
  }
  if (clock_getcpuclockid(other->process, &clock) == 0 && clock_gettime(clock, &time) == 0) {
    turns.time = time.tv_sec * 1000000000ULL + time.tv_nsec;
    turns.state = 'R';
  }
  snprintf(line, sizeof line, "/proc/%d/status", other->process);
  FILE *status = fopen(line, "re");
  while (status != NULL && fgets(line, sizeof line, status) != NULL) {
    const char *switches = strstr(line, "ctxt_switches:");
    sscanf(line, "State: %c", &turns.state);
    turns.switches += switches != NULL ? strtoull(strchr(switches, ':') + 1, NULL, 10) : 0;
  }
  if (status != NULL) {
    fclose(status);
  }
  return turns;
}

/* Whether it would have gone on since then, if it could. */
static int has_had_a_turn(const struct seat *other, const struct turns *then) {
  enum doing doing = other->doing;
  struct turns now = turns_of(other);
  return doing != WAITING ? doing != WORKING && now.polls >= then->polls + POLLS_OF_A_TURN
                          : now.state == 'S' || now.state == 'Z' || now.time >= then->time + NANOSECONDS_OF_A_TURN ||
                                now.switches >= then->switches + SWITCHES_OF_A_TURN;
}

/* One rank's wait for a lull. */
struct vigil {
  tally changes, since;
  int rounds;
  /* The seats of this round, and the first that has yet to have its turn. */
  int seats, next;
};

static int sees_a_lull(struct vigil *vigil) {
  static struct turns then[SEATS];
  int nearby = 0;
  if (vigil->since == 0 || vigil->changes != board->changes) {
    *vigil = (struct vigil){board->changes, nanoseconds(CLOCK_MONOTONIC)};
    return 0;
  }
  while (vigil->next < vigil->seats &&
         (!is_a_fellow(&board->seats[vigil->next]) || has_had_a_turn(&board->seats[vigil->next], &then[vigil->next]))) {
    vigil->next++;
  }
  if (vigil->next < vigil->seats) {
    return 0;
  }
  vigil->next = 0;
  vigil->seats = seats_taken();
  for (int i = 0; i < vigil->seats; i++) {
    then[i] = turns_of(&board->seats[i]);
    nearby += board->seats[i].ranks == seat->ranks;
  }
  if (nearby < seat->ranks && vigil->rounds >= ROUNDS_OF_A_LULL) {
    admit_to_chance();
  }
  return vigil->rounds++ >= ROUNDS_OF_A_LULL && vigil->changes == board->changes &&
         (nearby >= seat->ranks || nanoseconds(CLOCK_MONOTONIC) - vigil->since >= NANOSECONDS_FOR_OTHER_NODES);
}

/* No held rank goes on before each has made its choice, or the quickest would change what the others see. */
static void pass_the_lull(tally lull) {
  seat->lull = lull;
  for (int i = 0; i < seats_taken(); i++) {
    while (is_a_fellow(&board->seats[i]) && board->seats[i].doing == HELD && board->seats[i].lull < lull && linger()) {
    }
  }
}
