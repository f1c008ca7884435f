/* Where in the program each call is made. Walking the stack is slow, so only the library that is
 * built with RANKSUM_SITES does it, in a launch that is not timed. */
#ifndef RANKSUM_SITES

#define count_at_site(call)
#define print_sites(out, phase)
#define origin_of_a_handle() 0
#define print_origin(out, kind, count, origin) (void)kind_names

#else

#include "places.h"

/* By place, phase and function. */
static struct map sites;

static tally number_of(const struct phase *phase) {
  return phase == NULL ? 0 : phase - phases + 1;
}

/* The caller holds the lock. */
static void count_at_site(const struct call *call) {
  int place = place_of_the_caller();
  if (place != NO_PLACE) {
    struct entry *site =
        find_or_add(&sites, (tally)place << 32 | number_of(current_phase) << 16 | call->function);
    site->count++;
    site->bytes += call->bytes;
  }
}

/* Those of one phase, or with NULL those outside all phases. */
static void print_sites(FILE *out, const struct phase *phase) {
  for (size_t i = 0; i < sites.capacity; i++) {
    const struct entry *site = &sites.entries[i];
    if (site->used && (site->key >> 16 & 0xffff) == number_of(phase)) {
      const struct place *place = &places[site->key >> 32];
      fprintf(out, "site MPI_%s %llu %llu %llx %.*s\n", function_names[site->key & 0xffff],
              site->count, site->bytes, place->address, (int)strcspn(place->object, "\r\n"),
              place->object);
    }
  }
}

static int origin_of_a_handle(void) {
  lock();
  int place = place_of_the_caller();
  unlock();
  return place;
}

static void print_origin(FILE *out, const char *kind, tally count, int origin) {
  if (origin != NO_PLACE) {
    const struct place *place = &places[origin];
    fprintf(out, "unfreed %s %llu 0 %llx %.*s\n", kind, count, place->address, (int)strcspn(place->object, "\r\n"),
            place->object);
  }
}

#endif
