/* What each stack has allocated, in a launch that explains. */

/* Among a stack's counts. A level at the peak is only written down when the stack's next event comes. */
enum { HELD, BLOCKS, ALLOCATIONS, LEFT_OUT, IN_LARGE_BLOCKS, AT_THE_PEAK, PEAKS_SEEN, FIRST_SIZE, FIRST_TIME, MILESTONE, MILESTONES, MILESTONE_TIME };

static struct {
  int lock;
  tally held, peak, peaks;
  /* When MPI began to finalise; 0 until then. */
  tally end;
} sites;

/* The processor's time, which a busy machine does not stretch. */
static tally now(void) {
  struct timespec time;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
  return time.tv_sec * 1000000000LL + time.tv_nsec;
}

static tally at_the_peak(const struct stack *stack) {
  return stack->counts[stack->counts[PEAKS_SEEN] == sites.peaks ? AT_THE_PEAK : HELD];
}

/* A stack passes a milestone whenever what it holds beyond its first block has doubled. */
static void note_the_growth(tally *counts) {
  if (counts[FIRST_TIME] == 0) {
    counts[FIRST_TIME] = now();
    counts[FIRST_SIZE] = counts[HELD];
  } else if (counts[HELD] - counts[FIRST_SIZE] > 2 * counts[MILESTONE]) {
    counts[MILESTONE] = counts[HELD] - counts[FIRST_SIZE];
    counts[MILESTONES]++;
    counts[MILESTONE_TIME] = now();
  }
}

static void add_to_the_site(struct stack *stack, tally bytes, int blocks) {
  tally *counts = stack->counts;
  take_lock(&sites.lock);
  counts[AT_THE_PEAK] = at_the_peak(stack);
  counts[PEAKS_SEEN] = sites.peaks;
  counts[HELD] += bytes;
  counts[BLOCKS] += blocks;
  sites.held += bytes;
  if (sites.held > sites.peak) {
    sites.peak = sites.held;
    sites.peaks++;
  }
  if (blocks > 0) {
    counts[ALLOCATIONS]++;
    note_the_growth(counts);
  }
  release_lock(&sites.lock);
}

static int look_for_the_end(struct frame *frame, void *unused) {
  if (strcasestr(frame->symbol, "mpi_finalize") != NULL) {
    sites.end = now();
  }
  return sites.end == 0 && frame->party != OF_THE_EXECUTABLE;
}

/* What grows with the steps passes its last milestone about half way. What is set up once has passed all of
 * its own within a moment. The time that MPI takes to finalise is no part of the steps. */
static int grows(const tally *counts, tally end) {
  return counts[MILESTONES] >= 2 && 16 * (counts[MILESTONE_TIME] - counts[FIRST_TIME]) > end - counts[MILESTONE_TIME];
}

static void say_the_sites(void) {
  tally end = sites.end != 0 ? sites.end : now();
  FOR_EACH_STACK(stack) {
    const tally *counts = stack->counts;
    if (counts[ALLOCATIONS] > 0) {
      say("site %d %lld %lld %lld %lld %lld %d\n", stack->number, larger(at_the_peak(stack), 0),
          larger(counts[ALLOCATIONS] - counts[LEFT_OUT], 0), larger(counts[HELD], 0), larger(counts[BLOCKS], 0),
          counts[IN_LARGE_BLOCKS], grows(counts, end));
    }
  }
}
