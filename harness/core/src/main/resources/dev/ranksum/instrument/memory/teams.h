/* The threads of an OpenMP team live on between its regions. Each region counts as if they were created
 * at its start and joined at its end. This stands before the functions that GCC's code calls. */

/* Each argument of these functions is an integer or a pointer. */
#define WORDS long a, long b, long c, long d, long e, long f, long g, long h, long i, long j, long k
#define THE_WORDS a, b, c, d, e, f, g, h, i, j, k

struct definition {
  struct definition *next;
  const struct object *user;
  long (*function)(WORDS);
};

/* Python loads libraries outside the global scope, and each may bring an OpenMP of its own. */
static long (*definition_for(struct definition **known, const char *symbol, void *global, uintptr_t user))(WORDS) {
  if (global != NULL) {
    return global;
  }
  is_busy++;
  const struct object *object = frame_at(user)->object;
  struct definition *found = FIRST_OF(known);
  while (found != NULL && found->user != object) {
    found = found->next;
  }
  if (found == NULL) {
    found = take_for_good(sizeof *found);
    found->user = object;
    found->function = dlsym(RTLD_NEXT, symbol);
    if (found->function == NULL && object != NULL) {
      found->function = dlsym(dlopen(object->loaded_as, RTLD_LAZY | RTLD_NOLOAD), symbol);
    }
    if (found->function == NULL) {
      dprintf(STDERR_FILENO, "%s: undefined symbol: %s\n", program_invocation_name, symbol);
      _exit(127);
    }
    PUBLISH(known, found);
  }
  is_busy--;
  return found->function;
}

#define OF_OPENMP_FOR(name, user)                                   \
  ({                                                                \
    static struct definition *known;                                \
    definition_for(&known, name, HIDDEN(name)->definition, user);   \
  })

static void begin_a_region(struct account *own) {
  settle(own, 0);
  for (struct account *child = own->children; child != NULL; child = child->next) {
    if (child->is_in_a_team) {
      reopen(child, level_of(own));
    }
  }
  own->is_dealing = 0;
}

/* Where work is dealt out by the clock, any thread might have had the largest piece, or none at all.
 * So each is taken to need as much for a while as the one that has needed most. */
static void end_a_region(struct account *own, tally start, int size) {
  tally highest = start;
  tally tops = 0;
  tally kept = 0;
  tally passing = 0;
  settle(own, 0);
  for (struct account *child = own->children; child != NULL; child = child->next) {
    if (child->is_in_a_team) {
      highest = larger(highest, child->beside);
      tops += top_of(child);
      kept += level_of(child);
      passing = larger(passing, top_of(child) - larger(level_of(child), 0));
      reopen(child, 0);
    }
  }
  passing = larger(passing, highest - larger(level_of(own), start));
  own->taken += kept;
  settle(own, own->is_dealing ? larger(level_of(own), start) + size * passing : highest + tops);
  close_those_that_have_ended(own, 1);
}

/* A region within another has no team, unless the program asks for that. It then counts as plain threads. */
static long run_a_region(WORDS, long (*real)(WORDS)) {
  if (!is_counting() || regions_entered > 0 || own_account()->is_in_a_team) {
    return real(THE_WORDS);
  }
  struct account *own = own_account();
  int size = (int)c != 0 ? (int)c : (int)OF_OPENMP_FOR("omp_get_max_threads", a + 1)(THE_WORDS);
  tally start = level_of(own);
  begin_a_region(own);
  regions_entered++;
  long result = real(THE_WORDS);
  regions_entered--;
  /* The child of a fork has a new account. */
  if (own == own_account()) {
    end_a_region(own, start, size);
  }
  return result;
}

static void note_the_dealing(void) {
  if (is_counting()) {
    struct account *leader = own_account()->is_in_a_team ? own_account()->creator : own_account();
    if (!leader->is_dealing) {
      leader->is_dealing = 1;
    }
  }
}

/* The first argument is the region's code. */
#define REGION(name)                                                     \
  long GOMP_##name(WORDS) {                                              \
    return run_a_region(THE_WORDS, OF_OPENMP_FOR("GOMP_" #name, a + 1)); \
  }

#define DEALS(name)                                                                         \
  long GOMP_##name(WORDS) {                                                                 \
    note_the_dealing();                                                                     \
    return OF_OPENMP_FOR("GOMP_" #name, (uintptr_t)__builtin_return_address(0))(THE_WORDS); \
  }

#define SCHEDULE(name) REGION(parallel_loop_##name) DEALS(loop_##name##_next) DEALS(loop_ull_##name##_next)

REGION(parallel)
REGION(parallel_sections)
REGION(parallel_reductions)
SCHEDULE(dynamic)
SCHEDULE(guided)
SCHEDULE(runtime)
SCHEDULE(nonmonotonic_dynamic)
SCHEDULE(nonmonotonic_guided)
SCHEDULE(nonmonotonic_runtime)
SCHEDULE(maybe_nonmonotonic_runtime)
DEALS(sections_next)
DEALS(task)
DEALS(taskloop)
DEALS(taskloop_ull)
