/* Tells a loop that waits with MPI_Test from a test after which the program goes on. The two look alike if
 * the first test succeeds. So now and then a new request is said not to be complete yet, as MPI may do,
 * until the program either does something else or has shown that it will not. */

/* A loop is suspected once it has tested so often, or given up the processor so often between its tests. */
#define POLLS_OF_A_LOOP (1 << 20)
#define SLEEPS_OF_A_LOOP 1000

/* It has shown it if two of so many further tests find the program in the same state. */
#define MOST_STATES 5

/* So many bytes at the start of each mapping count as the program's state. */
#define MOST_OF_A_MAPPING (8 << 20)

#define MILLISECONDS 1000000ULL

/* A program gets the truth once it has computed for so long, or if its tests are so far apart. */
#define MOST_WORK (500 * MILLISECONDS)
#define LONGEST_PAUSE (10 * MILLISECONDS)

/* After a trial of this length, a site has no other. */
#define COSTLY (100 * MILLISECONDS)
#define NEVER_AGAIN (1ULL << 63 | 1)

static __thread __attribute__((tls_model("initial-exec"))) struct trial {
  enum { NONE, UNDER_WAY, SUSPECTED, A_LOOP } state;
  enum function function;
  const void *list;
  MPI_Request first;
  int length;
  tally site, polls, began, worked, sleeps;
  int state_count;
  tally states[MOST_STATES];
} trial;

static tally sleeps_so_far(void) {
  struct rusage usage;
  return getrusage(RUSAGE_THREAD, &usage) == 0 ? usage.ru_nvcsw + usage.ru_nivcsw : 0;
}

static MPI_Request first_handle(const struct arguments *given) {
  return given->request != NULL ? *given->request : *given->handles;
}

static int continues_the_trial(const struct call *call) {
  return trial.state != NONE && call->function == trial.function && call->given.n == trial.length &&
         first_handle(&call->given) == trial.first && (trial.length <= 1 || call->given.request == trial.list);
}

/* Each site is tried with its first new request, its 16th, its 256th and so on. */
static void consider_a_trial(struct call *call) {
  if (may_be_denied(call)) {
    struct entry *site = site_of(call->function, call->frame);
    tally visit = ++site->count;
    if ((visit & (visit - 1)) == 0 && __builtin_ctzll(visit) % 4 == 0) {
      trial = (struct trial){UNDER_WAY, call->function, call->given.request, first_handle(&call->given), call->given.n,
                             site->key, 0, nanoseconds(CLOCK_MONOTONIC), nanoseconds(CLOCK_THREAD_CPUTIME_ID),
                             sleeps_so_far()};
    }
  }
}

static void review_the_trial(void) {
  tally passed = nanoseconds(CLOCK_MONOTONIC) - trial.began;
  tally worked = nanoseconds(CLOCK_THREAD_CPUTIME_ID) - trial.worked;
  int idles = trial.polls >= SLEEPS_OF_A_LOOP && 2 * (sleeps_so_far() - trial.sleeps) >= trial.polls &&
              worked < trial.polls * MILLISECONDS / 10;
  if (idles || trial.polls >= POLLS_OF_A_LOOP) {
    trial.state = SUSPECTED;
  } else if (worked > MOST_WORK || passed > MOST_WORK + trial.polls * LONGEST_PAUSE) {
    trial.state = NONE;
  }
  if (trial.state != UNDER_WAY && passed > COSTLY) {
    lock();
    find(&sites, trial.site)->count = NEVER_AGAIN;
    unlock();
  }
}

/* A checksum of the private memory, but for the stack beneath an address; 0 if it cannot be read.
 * It is read as a file, since another thread may unmap a part. */
static tally memory_above(uintptr_t lowest) {
  char bytes[16 << 10], mode[5];
  unsigned long start, end;
  tally sum = 0;
  int memory = open("/proc/self/mem", O_RDONLY | O_CLOEXEC);
  FILE *maps = fopen("/proc/self/maps", "re");
  while (memory >= 0 && maps != NULL && fscanf(maps, "%lx-%lx %4s%*[^\n]", &start, &end, mode) == 3) {
    start = start <= lowest && lowest < end ? lowest : start;
    end = mode[1] != 'w' || mode[3] != 'p' ? start : end - start > MOST_OF_A_MAPPING ? start + MOST_OF_A_MAPPING : end;
    for (ssize_t got = 1; start < end && got > 0; start += got) {
      got = pread(memory, bytes, end - start < sizeof bytes ? end - start : sizeof bytes, start);
      sum = got > 0 ? add_bytes(sum, bytes, got) | 1 : sum;
    }
  }
  if (maps != NULL) {
    fclose(maps);
  }
  if (memory >= 0) {
    close(memory);
  }
  return sum;
}

/* A loop that counts or computes between its tests never comes back to a state, and may end by itself. */
static __attribute__((noinline)) void compare_states(void) {
  int error = errno;
  struct trial kept = trial;
  /* The trial is no part of the state. */
  memset(&trial, 0, sizeof trial);
  tally state = memory_above((uintptr_t)__builtin_dwarf_cfa());
  trial = kept;
  for (int i = 0; i < trial.state_count; i++) {
    trial.state = state != 0 && state == trial.states[i] ? A_LOOP : trial.state;
  }
  trial.states[trial.state_count++] = state;
  if (trial.state == SUSPECTED && trial.state_count == MOST_STATES) {
    trial.state = NONE;
  }
  errno = error;
}

/* It puts the program's registers on the stack. The barrier keeps its frame there during the call. */
static __attribute__((noinline)) void examine_the_program(void) {
  __builtin_unwind_init();
  compare_states();
  __asm__ volatile("" ::: "memory");
}

/* Answers that nothing is complete, if the trial goes on. Only its first poll comes with the lock. */
static int denies(const struct call *call) {
  if (trial.state == SUSPECTED) {
    examine_the_program();
  } else if (trial.state == UNDER_WAY && trial.polls > 0 && (trial.polls <= SLEEPS_OF_A_LOOP || trial.polls % 256 == 0)) {
    review_the_trial();
  }
  int goes_on = trial.state == UNDER_WAY || trial.state == SUSPECTED;
  if (goes_on) {
    trial.polls++;
    deny(call);
  }
  return goes_on;
}
