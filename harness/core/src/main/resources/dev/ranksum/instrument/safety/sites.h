/* The site of a call: a function, a place in the program, and the calls that have led there. Walking the
 * stack would cost more than most calls, so that is done once for each stack. */

#include "places.h"

#define FURTHEST_WORD 4096
#define DEEPEST_FRAME 512
#define LONGEST_PATH 64
#define MOST_STEPS 50000

/* By a hash of the function and the path. An entry's peer is the number of the site, and its count is for its
 * polls. Its bytes are twice the offset of its record, and that record's first flag. */
static struct map sites;

/* The stacks that were walked, as steps from one return address to the next. A key is a hash of the function,
 * the frame and the return addresses so far. An entry's count tells how far above the frame the next one lies.
 * After the last that is 0, and its bytes are the key of the site. */
static struct map steps;

struct walk {
  uintptr_t *frame;
  /* Where the return addresses lie above the frame. */
  tally words[DEEPEST_FRAME];
  int word_count, depth;
  /* Each place once, so that a recursion has few paths. */
  int path[LONGEST_PATH];
  int length;
};

static void extend_path(struct walk *walk, int place) {
  for (int i = 0; i < walk->length; i++) {
    if (walk->path[i] == place) {
      return;
    }
  }
  if (walk->length < LONGEST_PATH) {
    walk->path[walk->length++] = place;
  }
}

static void note_word(struct walk *walk, uintptr_t *stack, uintptr_t return_address) {
  uintptr_t *last = walk->frame + (walk->word_count > 0 ? walk->words[walk->word_count - 1] : 0);
  for (int below = 1; below < FURTHEST_WORD && stack - below > last; below++) {
    if (stack[-below] == return_address) {
      walk->words[walk->word_count++] = stack - below - walk->frame;
      return;
    }
  }
}

static int is_openmp(const char *object) {
  return strstr(object, "/libgomp") != NULL || strstr(object, "/libomp") != NULL || strstr(object, "/libiomp") != NULL;
}

/* A path ends with a parallel region, since only one of the threads has that region's callers. */
static _Unwind_Reason_Code walk_frame(struct _Unwind_Context *context, void *argument) {
  struct walk *walk = argument;
  if (_Unwind_GetIP(context) == 0) {
    return _URC_END_OF_STACK;
  }
  if (walk->frame != NULL) {
    note_word(walk, (uintptr_t *)_Unwind_GetCFA(context), _Unwind_GetIP(context));
  }
  int place;
  stop_in_the_program(context, &place);
  if (place != NO_PLACE) {
    if (walk->length > 0 && is_openmp(places[place].object)) {
      return _URC_END_OF_STACK;
    }
    if (walk->length == 0 || !is_installed(places[place].object)) {
      extend_path(walk, place);
    } else if (Py_IsInitialized != NULL) {
      /* The interpreter's frames are many, and tell nothing. */
      return _URC_END_OF_STACK;
    }
  }
  return ++walk->depth < DEEPEST_FRAME ? _URC_NO_REASON : _URC_END_OF_STACK;
}

/* Where Python has called an installed library, its lines are the whole path. */
static void add_python(struct walk *walk) {
  int lines[DEEPEST_FRAME];
  int count = places_of_the_python_callers(lines, DEEPEST_FRAME);
  if (count > 0) {
    walk->length = 0;
  }
  for (int i = 0; i < count; i++) {
    extend_path(walk, lines[i]);
  }
}

static tally first_step(enum function function, uintptr_t *frame) {
  return mix(mix(0, function), (uintptr_t)frame);
}

static tally step_after(tally key, uintptr_t *frame, tally word) {
  return mix(mix(key, word), frame[word]);
}

static void remember(enum function function, const struct walk *walk, tally site) {
  if (steps.size > MOST_STEPS) {
    free(steps.entries);
    steps = (struct map){0};
  }
  tally key = first_step(function, walk->frame);
  for (int i = 0; i < walk->word_count; i++) {
    find_or_add(&steps, key)->count = walk->words[i];
    key = step_after(key, walk->frame, walk->words[i]);
  }
  struct entry *last = find_or_add(&steps, key);
  last->count = 0;
  last->bytes = site;
}

static struct entry *remembered(enum function function, uintptr_t *frame) {
  struct entry *step = find(&steps, first_step(function, frame));
  while (step != NULL && step->count > 0) {
    step = find(&steps, step_after(step->key, frame, step->count));
  }
  return step == NULL ? NULL : find(&sites, step->bytes);
}

static tally log_site(enum function function, const struct walk *walk) {
  begin(SITE, walk->length > 1);
  put_text(function_names[function]);
  if (walk->length > 1) {
    put(walk->length - 1);
  }
  for (int i = 0; i == 0 || i < walk->length; i++) {
    put_text(walk->length == 0 ? "" : places[walk->path[i]].object);
    put(walk->length == 0 ? 0 : places[walk->path[i]].address);
  }
  return commit();
}

static __attribute__((noinline)) struct entry *walk_to_the_site(enum function function, uintptr_t *frame) {
  struct walk walk = {.frame = frame};
  _Unwind_Backtrace(walk_frame, &walk);
  if (is_in_python() && (walk.length == 0 || is_installed(places[walk.path[0]].object))) {
    add_python(&walk);
  }
  /* Another thread may have had the lock while Python was asked. */
  name_this_thread();
  tally key = mix(1, function);
  for (int i = 0; i < walk.length; i++) {
    key = mix(key, walk.path[i] + 1);
  }
  struct entry *site = find(&sites, key);
  if (site == NULL) {
    site = find_or_add(&sites, key);
    site->peer = sites.size - 1;
    site->bytes = log_site(function, &walk) << 1 | (walk.length > 1);
  }
  if (walk.word_count > 0) {
    remember(function, &walk, key);
  }
  return site;
}

/* The frame is that of this library's entry, or NULL. */
static struct entry *site_of(enum function function, uintptr_t *frame) {
#if defined(__x86_64__) || defined(__aarch64__)
  /* The stack does not show the line that Python is at. */
  frame = Py_IsInitialized == NULL ? frame : NULL;
#else
  frame = NULL;
#endif
  struct entry *site = frame == NULL ? NULL : remembered(function, frame);
  if (site == NULL) {
    return walk_to_the_site(function, frame);
  }
  name_this_thread();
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
