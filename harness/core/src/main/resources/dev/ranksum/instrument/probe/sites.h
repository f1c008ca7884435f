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

/* The callers that have made a handle, the innermost first. A library such as HDF5 makes handles for the
 * program, so Ranksum looks for the first caller in the project's source. */
#define DEEPEST_ORIGIN 32
static struct origin {
  int depth;
  int places[DEEPEST_ORIGIN + 1];
} *origins;

/* By a hash of the places. An entry's peer is its index in origins. */
static struct map known_origins;

static _Unwind_Reason_Code add_a_caller(struct _Unwind_Context *context, void *state) {
  struct origin *origin = state;
  origin->depth += stop_in_the_program(context, &origin->places[origin->depth]) != _URC_NO_REASON;
  return origin->depth < DEEPEST_ORIGIN ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static int origin_of_a_handle(void) {
  struct origin origin = {0};
  tally hash = 0;
  lock();
  _Unwind_Backtrace(add_a_caller, &origin);
  origin.depth += is_in_python() ? places_of_the_python_callers(&origin.places[origin.depth], 1) : 0;
  for (int i = 0; i < origin.depth; i++) {
    hash = (hash + origin.places[i] + 1) * 0x100000001B3ULL;
  }
  struct entry *known = find_or_add(&known_origins, hash);
  if (known->count++ == 0) {
    origins = allocated(realloc(origins, known_origins.size * sizeof *origins));
    origins[known->peer = known_origins.size - 1] = origin;
  }
  int index = known->peer;
  unlock();
  return index;
}

/* A tab stands before each place. */
static void print_origin(FILE *out, const char *kind, tally count, int origin) {
  fprintf(out, "unfreed %s %llu", kind, count);
  for (int i = 0; i < origins[origin].depth; i++) {
    const struct place *place = &places[origins[origin].places[i]];
    fprintf(out, "\t%llx %.*s", place->address, (int)strcspn(place->object, "\t\r\n"), place->object);
  }
  fputc('\n', out);
}

#endif
