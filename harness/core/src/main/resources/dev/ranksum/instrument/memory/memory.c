/* Counts the heap of one process. It passes each call on unchanged, so every block lies where it would. */
#include "preload/base.h"

#include <malloc.h>

static inline tally larger(tally one, tally other) {
  return one > other ? one : other;
}

/* Each part builds on those before it. */
#include "accounts.h"
#include "teams.h"
#include "course.h"
#include "sites.h"
#include "labels.h"
#include "blocks.h"
#include "functions-of-c.h"
#include "settings.h"
#include "mappings.h"
#include "objects.h"

static const char *why_not(struct contents file) {
  static const char *const marks[] = {"libasan.",    "libtsan.",    "liblsan.",    "libhwasan.",  "__asan_init",
                                      "__tsan_init", "__msan_init", "__lsan_init", "__hwasan_init"};
  for (size_t i = 0; i < sizeof marks / sizeof *marks; i++) {
    if (mentions(section_of(file, ".dynstr"), marks[i])) {
      return "is built with a sanitizer, which has an allocator of its own. Count a build without it.";
    }
  }
  return NULL;
}

/* Another allocator also has functions of its own, and serves "new" without malloc. */
static const char *begin(void) {
  static char reason[PATH_MAX];
  void *(*allocate)(size_t) = dlsym(RTLD_DEFAULT, "malloc");
  void (*release)(void *) = dlsym(RTLD_DEFAULT, "free");
  was_called = 0;
  release(allocate(1));
  Dl_info next;
  if (!was_called) {
    return "has a malloc of its own, whose blocks cannot be seen. Count a build without it.";
  } else if (dladdr(real.malloc, &next) && !begins_like_one_of(name_of(next.dli_fname), "libc.so libc-2 ld-musl ")) {
    snprintf(reason, sizeof reason, "uses the allocator of %s, whose blocks cannot all be seen. Count a build without it.",
             name_of(next.dli_fname));
    return reason;
  }
  find_the_buffers_of_streams();
  return NULL;
}

static void report(void) {
  struct totals sum = totals();
  say("heap %lld %lld %lld %lld %lld\n", larger(peak_of_the_process(), sum.held), larger(sum.allocations, 0),
      larger(sum.held, 0), larger(sum.blocks, 0), sum.in_large_blocks);
  say_the_course();
  say_the_sites();
}

static void forget(void) {
  /* The thread that polls a pool's workers also forks new ones. */
  is_importing = 0;
  forget_the_accounts();
  memset(&course, 0, sizeof course);
  memset(&sites, 0, sizeof sites);
  memset(shards, 0, sizeof shards);
  memset(&mappings, 0, sizeof mappings);
}

static const struct instrument instrument = {
    why_not, begin, report, forget, count_the_objects, before_a_thread, after_a_thread, in_a_thread, settle_python};
