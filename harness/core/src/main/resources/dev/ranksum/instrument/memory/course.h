/* The heap over the run. Its clock is the number of allocations and frees, which repeats. Each sample is
 * the highest level since the one before. When they run out, every two become one. */

#define SAMPLES 128

static struct {
  int lock, count, doublings;
  tally levels[SAMPLES];
} course;

static __attribute__((noinline)) void take_a_sample(struct account *own) {
  take_lock(&course.lock);
  course.levels[course.count++] = totals().held + own->crest - own->done.held;
  if (course.count == SAMPLES) {
    for (int i = 0; i < SAMPLES / 2; i++) {
      course.levels[i] = larger(course.levels[2 * i], course.levels[2 * i + 1]);
    }
    course.count /= 2;
    course.doublings++;
  }
  own->countdown = 1LL << course.doublings;
  own->crest = LLONG_MIN;
  release_lock(&course.lock);
}

static inline void follow_the_course(struct account *own) {
  own->crest = larger(own->crest, own->done.held);
  if (--own->countdown <= 0) {
    take_a_sample(own);
  }
}

static void say_the_course(void) {
  struct account *own = own_account();
  say("course");
  for (int i = 0; i < course.count; i++) {
    say(" %lld", larger(course.levels[i], 0));
  }
  say(" %lld\n", larger(totals().held + larger(own->crest, own->done.held) - own->done.held, 0));
}
