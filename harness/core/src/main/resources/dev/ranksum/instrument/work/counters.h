/* Reads what Callgrind has counted for the running thread. No client request tells that, but Callgrind
 * lives in the program's address space. The pointer to its counters is found by experiment: it leads to
 * the one number that grows in step with a loop, and stands still while the count is off.
 *
 * No verdict rests on these numbers. They only say which line of Python has done the work. */

/* Instructions, reads and writes, each with its misses in the first and in the last level. */
enum { EVENTS = 9 };

static tally *volatile *counters;
static int events;

struct range {
  tally start;
  tally end;
};

struct search {
  /* All that is anonymous and writable. Callgrind's static data is one of them. */
  struct range heaps[1024];
  int heap_count;
  struct range statics;

  struct candidate {
    tally **pointer;
    tally *target;
    tally before;
    tally growth[4];
  } candidates[1 << 16];
  int candidate_count;
};

static void read_the_map(struct search *search) {
  FILE *map = fopen("/proc/self/maps", "r");
  char line[PATH_MAX + 128];
  int follows_the_tool = 0;
  while (map != NULL && search->heap_count < 1024 && fgets(line, sizeof line, map) != NULL) {
    struct range range;
    char rights[5];
    if (sscanf(line, "%llx-%llx %4s", &range.start, &range.end, rights) == 3 && rights[1] == 'w' &&
        strpbrk(line, "/[") == NULL) {
      search->heaps[search->heap_count++] = range;
      search->statics = follows_the_tool ? range : search->statics;
    }
    follows_the_tool = strstr(line, "/callgrind-") != NULL;
  }
  if (map != NULL) {
    fclose(map);
  }
}

/* Valgrind runs this on the real processor, since it reads megabytes. */
static long list_candidates(long thread, struct search *search) {
  for (tally **pointer = (tally **)search->statics.start;
       pointer < (tally **)search->statics.end && search->candidate_count < 1 << 16; pointer++) {
    tally target = (tally)*pointer;
    for (int i = 0; target != 0 && target % sizeof target == 0 && i < search->heap_count; i++) {
      if (target >= search->heaps[i].start && target < search->heaps[i].end - EVENTS * sizeof target) {
        search->candidates[search->candidate_count++] = (struct candidate){pointer, *pointer};
      }
    }
  }
  return thread;
}

static long record_growth(long thread, struct search *search, long trial) {
  for (int i = 0; i < search->candidate_count; i++) {
    struct candidate *one = &search->candidates[i];
    tally now = *one->pointer == one->target ? *one->target : 0;
    one->growth[trial] = now - one->before;
    one->before = now;
  }
  return thread;
}

static void spin(int turns, int counted) {
  is_resting = !counted;
  set_the_switch();
  for (volatile int turn = 0; turn < turns; turn++) {
  }
  is_resting = 1;
  set_the_switch();
}

/* The thread must rest, with the instrumentation on. */
static void find_the_counters(int with_caches) {
  struct search *search = allocated(calloc(1, sizeof *search));
  read_the_map(search);
  VALGRIND_NON_SIMD_CALL1(list_candidates, search);
  VALGRIND_NON_SIMD_CALL2(record_growth, search, 0);
  for (int trial = 0; trial < 4; trial++) {
    spin(1000 * (trial + 1), trial < 3);
    VALGRIND_NON_SIMD_CALL2(record_growth, search, trial);
  }
  for (int i = 0; i < search->candidate_count; i++) {
    const tally *growth = search->candidates[i].growth;
    tally step = growth[1] - growth[0];
    if (step > 0 && step % 1000 == 0 && growth[2] - growth[1] == step && growth[3] == 0) {
      counters = search->candidates[i].pointer;
    }
  }
  events = with_caches ? EVENTS : 1;
  free(search);
}
