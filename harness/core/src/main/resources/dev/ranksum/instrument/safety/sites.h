/* The site of a call: a function and a place in the program. Walking the stack would cost more than
 * most calls, so that is done once for each site. */

#include "places.h"

#define FURTHEST_WORD 4096

/* By place and function. An entry's peer is the number of the site, and its count how often it has polled. */
static struct map sites;

/* The first frame of the program. */
struct search {
  uintptr_t return_address;
  uintptr_t *stack;
  int place;
};

static _Unwind_Reason_Code search_frame(struct _Unwind_Context *context, void *argument) {
  struct search *search = argument;
  search->return_address = _Unwind_GetIP(context);
  search->stack = (uintptr_t *)_Unwind_GetCFA(context);
  return stop_in_the_program(context, &search->place);
}

/* A language binding lies between the program and the gate. Its entry in frames remembers how far up the
 * stack the program's return address was. */
static int place_above(uintptr_t *frame, uintptr_t caller) {
  struct entry *known = find(&frames, caller);
  if (known != NULL && known->peer == NO_PLACE) {
    known = known->count > 0 ? find(&frames, frame[known->count]) : NULL;
  }
  if (known != NULL && known->peer != NO_PLACE) {
    return known->peer;
  }
  struct search search = {.place = NO_PLACE};
  _Unwind_Backtrace(search_frame, &search);
  known = find(&frames, caller);
  if (known != NULL && search.place != NO_PLACE && search.stack > frame && search.stack - frame < FURTHEST_WORD) {
    tally word = search.stack - frame - 1;
    while (word > 0 && frame[word] != search.return_address) {
      word--;
    }
    known->count = word;
  }
  return search.place;
}

/* The frame is that of this library's entry, or NULL. */
static struct entry *site_of(enum function function, uintptr_t *frame) {
#if defined(__x86_64__) || defined(__aarch64__)
  /* The gate and this library keep frame pointers. A frame starts with its caller's, and the return address. */
  int is_quick = frame != NULL && Py_IsInitialized == NULL;
  int place = is_quick ? place_above(frame, ((uintptr_t *)frame[0])[1]) : place_of_the_caller();
#else
  int place = place_of_the_caller();
#endif
  /* Another thread may have had the lock while Python was asked. */
  name_this_thread();
  tally key = (tally)(place + 1) << 16 | function;
  struct entry *site = find(&sites, key);
  if (site == NULL) {
    site = find_or_add(&sites, key);
    site->peer = sites.size - 1;
    begin(SITE, 0);
    put_text(function_names[function]);
    put_text(place == NO_PLACE ? "" : places[place].object);
    put(place == NO_PLACE ? 0 : places[place].address);
    commit();
  }
  return site;
}

/* What one rank can tell by itself. */
enum misuse { CHANGED, SHARED, OVERWRITTEN, BEFORE_INIT, AFTER_FINALIZE, NO_SUCH_RANK, NO_DATATYPE, NO_COMMUNICATOR };

static tally log_misuse(enum misuse misuse, int site, int other_site) {
  begin(MISUSE, 0);
  put(misuse);
  put(site);
  put(other_site);
  return commit();
}
