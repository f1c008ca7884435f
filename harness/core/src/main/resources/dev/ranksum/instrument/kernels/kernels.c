/* A Kokkos Tools library that counts launches, fences, deep copies and allocations. */
#include "preload/base.h"

/* Whether Kokkos has looked for a tool, has loaded this one, and shows its fences. */
static int is_asked, is_loaded, sees_fences;

/* Each part builds on those before it. */
#include "accounts.h"
#include "loading.h"
#include "tool.h"

static void report(void) {
  if (is_asked || is_loaded) {
    say("kokkos %s\n", !is_loaded ? "unloaded" : sees_fences ? "loaded" : "without fences");
  }
  say_the_accounts();
}

static const struct instrument instrument = {.report = report, .forget = forget_the_accounts};
