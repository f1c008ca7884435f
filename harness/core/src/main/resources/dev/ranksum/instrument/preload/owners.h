/* On whose behalf something is done. The innermost frame that tells decides. So a library that both the
 * program and MPI use needs no list, and a callback from MPI into the program is the program's. */

enum owner {
  /* A thread that the C library has started for itself. */
  FOR_NOBODY,
  FOR_THE_PROGRAM,
  FOR_MPI,
  /* With the constructors of installed libraries, and with Python's start and imports. */
  FOR_THE_LOADER,
  FOR_OPENMP,
  FOR_AN_INSTRUMENT
};

/* For whom this thread was created. That decides where no frame does. */
static PER_THREAD enum owner owner_of_the_thread;

struct search {
  enum owner owner;
  /* The outermost frame so far that is no runtime's. */
  const struct frame *inner;
};

/* Its paths take more room than a small thread's stack has. */
static __attribute__((noinline)) void ask_for_the_origin(struct object *library) {
  int error = errno;
  library->origin = is_in_the_project(library->name, case_folder, source_folder, wrapper) ? THE_PROJECTS : INSTALLED;
  errno = error;
}

static inline int is_the_projects(struct object *library) {
  if (library != NULL && library->origin == NOT_ASKED) {
    ask_for_the_origin(library);
  }
  return library != NULL && library->origin == THE_PROJECTS;
}

static inline int look_for_the_owner(struct frame *frame, void *state) {
  struct search *search = state;
  switch (frame->party) {
    case OF_A_RUNTIME:
      return 1;
    case OF_A_LIBRARY:
      search->inner = frame;
      return 1;
    case OF_OPENMP:
      search->owner = search->inner == NULL ? FOR_OPENMP : search->owner;
      return search->inner != NULL;
    case OF_THE_LOADER:
      search->owner = search->inner != NULL && is_the_projects(search->inner->object) ? FOR_THE_PROGRAM : FOR_THE_LOADER;
      return 0;
    default:
      search->owner = frame->party == OF_MPI ? FOR_MPI : frame->party == OF_AN_INSTRUMENT ? FOR_AN_INSTRUMENT : FOR_THE_PROGRAM;
      return 0;
  }
}

static inline enum owner owner_of(struct cursor caller) {
  if (is_left_to_python()) {
    return FOR_THE_LOADER;
  }
  struct search search = {owner_of_the_thread, NULL};
  walk_from(caller, look_for_the_owner, &search);
  return search.owner;
}

struct thread_start {
  void *(*function)(void *);
  void *argument;
  enum owner owner;
  void *state;
};

/* Its last call is a jump, so that no frame of this library stays beneath the thread's own. */
static void *start_a_thread(void *argument) {
  struct thread_start start = *(struct thread_start *)argument;
  is_busy++;
  free(argument);
  is_busy--;
  owner_of_the_thread = start.owner;
  if (instrument.in_a_thread != NULL) {
    instrument.in_a_thread(start.state);
  }
  return start.function(start.argument);
}

/* A definition that this library's own hides. The linker gathers these in one list. */
struct hidden {
  const char *symbol;
  void *definition;
};

extern __attribute__((visibility("hidden"))) struct hidden __start_ranksum_hidden[], __stop_ranksum_hidden[];

static void *look_up(struct hidden *hidden) {
  is_busy++;
  hidden->definition = dlsym(RTLD_NEXT, hidden->symbol);
  is_busy--;
  return hidden->definition;
}

/* A later dlsym would wait for any thread that is in dlopen, free the text of dlerror, and be unsafe in a signal's handler. */
static void look_up_all(void) {
  for (struct hidden *hidden = __start_ranksum_hidden; hidden < __stop_ranksum_hidden; hidden++) {
    look_up(hidden);
  }
  dlerror();
}

#define HIDDEN(name)                                                                       \
  ({                                                                                       \
    static struct hidden hidden __attribute__((section("ranksum_hidden"), used)) = {name}; \
    &hidden;                                                                               \
  })

/* Another library's constructor may need one before all are looked up. */
static inline void *definition_of(struct hidden *hidden) {
  return hidden->definition != NULL ? hidden->definition : look_up(hidden);
}

#define NEXT(symbol) ((__typeof__(symbol) *)definition_of(HIDDEN(#symbol)))

/* To the heap counter, a frame of pthread_create itself would be one that works for the program. */
static __attribute__((noinline)) struct thread_start *new_start(void) {
  return allocated(malloc(sizeof(struct thread_start)));
}

int pthread_create(pthread_t *id, const pthread_attr_t *attributes, void *(*function)(void *), void *argument) {
  if (!is_counting()) {
    return NEXT(pthread_create)(id, attributes, function, argument);
  }
  is_busy++;
  enum owner owner = owner_of(CALLER);
  struct thread_start *start = new_start();
  void *state = instrument.before_a_thread != NULL ? instrument.before_a_thread(function) : NULL;
  *start = (struct thread_start){function, argument, owner == FOR_OPENMP ? FOR_THE_PROGRAM : owner, state};
  int error = NEXT(pthread_create)(id, attributes, start_a_thread, start);
  if (error != 0) {
    free(start);
  }
  if (instrument.after_a_thread != NULL) {
    instrument.after_a_thread(state, error == 0 ? id : NULL);
  }
  is_busy--;
  return error;
}
