/* The simulated caches: 32 kB each for code and data, and 8 MB in the last level. They are fixed, or the
 * count would follow the machine. Each set holds the numbers of its lines, the most recently used first. */

enum { LINE_BITS = 6, SETS = 64, WAYS = 8, LAST_SETS = 8192, LAST_WAYS = 16 };

static UWord code_cache[SETS][WAYS] __attribute__((aligned(64)));
static UWord data_cache[SETS][WAYS] __attribute__((aligned(64)));
static UWord last_cache[LAST_SETS][LAST_WAYS] __attribute__((aligned(64)));

/* A segment leaves the address of each access here. One whose condition is false leaves NOWHERE. */
enum { MOST_ACCESSES = 4096, NOWHERE = 1 << LINE_BITS };
static Addr addresses[MOST_ACCESSES];

/* Puts a line first in its set. Returns whether it was missing. */
static inline __attribute__((always_inline)) Bool is_a_miss(UWord *set, Int ways, UWord line) {
  UWord moved = line;
#pragma GCC unroll 16
  for (Int way = 0; way < ways; way++) {
    UWord found = set[way];
    set[way] = moved;
    if (found == line) {
      return False;
    }
    moved = found;
  }
  return True;
}

/* An access that spans two lines misses at most once in each level. */
static __attribute__((noinline)) void go_to_the_last_level(UWord first, UWord last, struct instruction *by) {
  Bool missed = is_a_miss(last_cache[first % LAST_SETS], LAST_WAYS, first);
  missed |= last != first && is_a_miss(last_cache[last % LAST_SETS], LAST_WAYS, last);
  if (now.mask != 0 && by != NULL) {
    by->more.misses++;
    by->more.last_misses += missed;
    now.cost.misses++;
    now.cost.last_misses += missed;
  }
}

static __attribute__((noinline)) void access_unusually(Addr address, const struct use *use) {
  UWord first = address >> LINE_BITS;
  UWord last = (address + use->extent) >> LINE_BITS;
  if (address == NOWHERE) {
    if (now.mask != 0 && use->by != NULL) {
      use->by->more.accesses--;
      now.cost.accesses--;
    }
    return;
  }
  Bool missed = is_a_miss(data_cache[first % SETS], WAYS, first);
  missed |= last != first && is_a_miss(data_cache[last % SETS], WAYS, last);
  if (missed) {
    go_to_the_last_level(first, last, use->by);
  }
}

static inline __attribute__((always_inline)) void run_a_segment(struct segment *segment, UInt use_count) {
  if (now.state == UNSEEN) {
    return;
  }
  ULong mask = now.mask;
  segment->runs -= mask;
  now.cost.instructions += segment->count & mask;
  now.cost.accesses += segment->accesses & mask;
  const struct use *use = segment->uses;
  for (const struct use *end = use + segment->line_count; use < end; use++) {
    UWord line = use->extent;
    UWord *set = code_cache[line % SETS];
    if (UNLIKELY(set[0] != line) && is_a_miss(set, WAYS, line)) {
      go_to_the_last_level(line, line, use->by);
    }
  }
#pragma GCC unroll 4
  for (UInt i = 0; i < use_count; i++) {
    /* The line of the last byte is only in the set of the first if they are the same line. */
    Addr address = addresses[i];
    if (UNLIKELY(data_cache[(address >> LINE_BITS) % SETS][0] != (address + use[i].extent) >> LINE_BITS)) {
      access_unusually(address, &use[i]);
    }
  }
}

/* Most segments have few accesses, and are quicker without a loop. */
#define RUN_WITH(count) \
  static void run_with_##count(struct segment *segment) { run_a_segment(segment, count); }
RUN_WITH(0)
RUN_WITH(1)
RUN_WITH(2)
RUN_WITH(3)
RUN_WITH(4)

static void run_with_many(struct segment *segment) {
  run_a_segment(segment, segment->use_count);
}

static void *runner_of(const struct segment *segment) {
  static void (*const runners[])(struct segment *) = {run_with_0, run_with_1, run_with_2, run_with_3, run_with_4};
  return segment->use_count < sizeof runners / sizeof *runners ? runners[segment->use_count] : run_with_many;
}
