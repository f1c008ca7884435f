/* The bracket around each MPI call, which tells the watch what each thread waits for. */

const struct watch_arguments watch_no_arguments = {0};

/* A thread that has called MPI. */
static struct watch_caller {
  struct watch_caller *next;
  /* 0 once the thread has ended. */
  pid_t thread;
  int depth;
  /* The outermost call, or the last one. */
  const struct watch_meaning *meaning;
  /* On the thread's stack, so not for the watcher. */
  const struct watch_arguments *arguments;
  /* A call that polls, or that only starts something, ends by itself. */
  int blocks;
  /* Its end changes no count and no list, and so needs no lock. */
  int leaves_nothing;
  /* What the call does itself, and the requests that it waits for. */
  struct operation own[2];
  int own_count;
  MPI_Request *requests;
  MPI_Status *statuses;
  int request_count, room;
  /* The communicator or the window that the call frees. */
  tally handle;
  /* For the context that the call creates. */
  struct context parent;
} *callers;

/* A mutex would double what the watch adds to a call. ThreadSanitizer has to be told of this lock. */
static int watch_lock;
extern __attribute__((weak)) void __tsan_acquire(void *), __tsan_release(void *);

static inline int try_to_lock_the_watch(void) {
  int has_it = __atomic_exchange_n(&watch_lock, 1, __ATOMIC_ACQUIRE) == 0;
  if (has_it && __tsan_acquire != NULL) {
    __tsan_acquire(&watch_lock);
  }
  return has_it;
}

static __attribute__((noinline)) void wait_for_the_lock(void) {
  for (int tries = 0; !try_to_lock_the_watch(); tries += tries < 100) {
    tries < 100 ? sched_yield() : nanosleep(&(struct timespec){.tv_nsec = 100000}, NULL);
  }
}

static inline void lock_the_watch(void) {
  if (!try_to_lock_the_watch()) {
    wait_for_the_lock();
  }
}

static inline void unlock_the_watch(void) {
  if (__tsan_release != NULL) {
    __tsan_release(&watch_lock);
  }
  __atomic_store_n(&watch_lock, 0, __ATOMIC_RELEASE);
}

static pthread_key_t caller_key;
static __thread __attribute__((tls_model("initial-exec"))) struct watch_caller *this_caller;

static enum { UNWATCHED, WATCHED, ENDING, ENDED } watch_stage;

/* Grows whenever a call begins or ends. */
static tally progress;

static void note_a_recovery(void);
static volatile pid_t failed_thread;

static void release_caller(void *caller) {
  lock_the_watch();
  ((struct watch_caller *)caller)->thread = ((struct watch_caller *)caller)->depth = 0;
  this_caller = NULL;
  unlock_the_watch();
}

static struct watch_caller *new_caller(void) {
  struct watch_caller *caller = callers;
  while (caller != NULL && caller->thread != 0) {
    caller = caller->next;
  }
  if (caller == NULL) {
    caller = allocated(calloc(1, sizeof *caller));
    caller->next = callers;
    callers = caller;
  }
  caller->thread = syscall(SYS_gettid);
  pthread_setspecific(caller_key, caller);
  return this_caller = caller;
}

static void make_room(struct watch_caller *caller, int count) {
  if (count > caller->room) {
    caller->room = count;
    caller->requests = allocated(realloc(caller->requests, count * sizeof *caller->requests));
    caller->statuses = allocated(realloc(caller->statuses, count * sizeof *caller->statuses));
  }
}

/* Only the status tells whose message a wildcard took. */
static void ask_for_statuses(struct watch_caller *caller, int count) {
  MPI_Status **status = caller->arguments->status;
  if (status != NULL && *status == (caller->meaning->has_many_statuses ? MPI_STATUSES_IGNORE : MPI_STATUS_IGNORE)) {
    make_room(caller, count);
    *status = caller->statuses;
  }
}

static const MPI_Status *status_at(const struct watch_caller *caller, int index) {
  MPI_Status **status = caller->arguments->status;
  return status == NULL || *status == MPI_STATUS_IGNORE || *status == MPI_STATUSES_IGNORE ? NULL : *status + index;
}

static void add_message(struct watch_caller *caller, enum role role, const struct context *context, int peer, int tag) {
  struct operation *one = &caller->own[caller->own_count++];
  *one = message(role, caller->meaning, context, peer, tag);
  one->bytes = one->role != OTHER ? UNKNOWN_BYTES : 0;
  if (!one->is_persistent) {
    post(one);
  }
  if (is_vague(one)) {
    ask_for_statuses(caller, 1);
  }
}

static struct context *context_of(struct watch_caller *caller) {
  const struct watch_arguments *arguments = caller->arguments;
  if (arguments->comm != NULL) {
    return kept_in(&communicators, (uintptr_t)*arguments->comm);
  }
  const MPI_Win *win = arguments->win != NULL ? arguments->win : arguments->new_win;
  caller->handle = win != NULL ? (uintptr_t)*win : 0;
  return kept_in(&windows, caller->handle);
}

static void begin_to_communicate(struct watch_caller *caller, enum role role) {
  const struct watch_arguments *arguments = caller->arguments;
  struct context *context = context_of(caller);
  if (context == NULL) {
    is_unprovable = 1;
  } else if (role == JOINS) {
    caller->own[caller->own_count++] = collective(caller->meaning, context, arguments);
    if (arguments->new_comm != NULL || arguments->new_win != NULL) {
      context->children++;
      caller->parent = *context;
    }
  } else if (role == EXCHANGES) {
    add_message(caller, SENDS, context, arguments->peer, arguments->tag);
    add_message(caller, RECEIVES, context, arguments->n, arguments->n2);
  } else {
    add_message(caller, role == TAKES ? RECEIVES : role, context, arguments->peer, arguments->tag);
  }
}

static void begin_with_requests(struct watch_caller *caller, enum role role) {
  const struct watch_arguments *arguments = caller->arguments;
  int is_list = caller->meaning->has_many_statuses || caller->meaning->ends_with_any;
  int count = arguments->request == NULL ? 0 : is_list ? arguments->n : 1;
  make_room(caller, count);
  for (int i = 0; i < count; i++) {
    caller->requests[caller->request_count++] = arguments->request[i];
    struct operation *one = role != COMPLETES ? operation_of(arguments->request[i]) : NULL;
    if (role == CANCELS) {
      cancel(one);
    } else if (one != NULL) {
      post(one);
    }
  }
  if (vague_receives > 0 && count > 0) {
    ask_for_statuses(caller, count);
  }
}

static void complete_requests(struct watch_caller *caller) {
  const struct watch_arguments *arguments = caller->arguments;
  const struct watch_meaning *meaning = caller->meaning;
  int count = arguments->flag == NULL || *arguments->flag != 0 ? caller->request_count : 0;
  if (meaning->ends_with_any && count > 0) {
    count = meaning->has_many_statuses ? *arguments->flag : *arguments->place != MPI_UNDEFINED;
  }
  for (int i = 0; i < count; i++) {
    int place = meaning->ends_with_any ? arguments->place[i] : i;
    struct operation *one = operation_of(caller->requests[place]);
    if (one != NULL) {
      /* A receive that is freed goes on unseen. */
      is_unprovable |= arguments->status == NULL && one->role == RECEIVES && one->is_active;
      conclude(one, status_at(caller, i));
      if (arguments->request[place] == MPI_REQUEST_NULL) {
        forget(&open_operations, (uintptr_t)caller->requests[place]);
      }
    }
  }
}

static void add_what_was_made(struct watch_caller *caller) {
  const struct watch_arguments *arguments = caller->arguments;
  const char *maker = caller->meaning->name;
  tally origin = mixed(caller->parent.id, caller->parent.children);
  if (arguments->new_win != NULL && arguments->comm == NULL) {
    forget_context(&windows, caller->handle);
  } else if (arguments->new_win != NULL) {
    add_likeness(&windows, (uintptr_t)*arguments->new_win, caller->parent, NULL, origin);
  } else if (arguments->new_comm != NULL && arguments->request != NULL) {
    add_likeness(&communicators, (uintptr_t)*arguments->new_comm, caller->parent, maker, origin);
  } else if (arguments->new_comm != NULL && *arguments->new_comm != MPI_COMM_NULL) {
    int has_one_parent = caller->meaning->role == JOINS && strcmp(maker, "Intercomm_create") != 0;
    add_communicator(*arguments->new_comm, maker, has_one_parent ? origin : 0);
  }
}

static void end_call(struct watch_caller *caller, tally bytes) {
  const struct watch_arguments *arguments = caller->arguments;
  enum role role = caller->meaning->role;
  if (role == COMPLETES) {
    complete_requests(caller);
  } else if (role == FREES) {
    forget_context(&communicators, caller->handle);
  } else if ((role == JOINS || role == GATHERS_A_GROUP) && !is_unprovable) {
    add_what_was_made(caller);
  }
  for (struct operation *one = caller->own; one < caller->own + caller->own_count; one++) {
    if (arguments->request != NULL && !(role == JOINS && caller->meaning->is_persistent)) {
      one->bytes = one->is_persistent ? one->bytes : bytes;
      add_request(*arguments->request, *one);
    } else if (arguments->flag != NULL && !*arguments->flag) {
      vague_receives -= is_vague(one);
    } else {
      conclude(one, status_at(caller, 0));
    }
  }
}

/* A call within a call is the MPI's own, another tool's for the same call, or a callback's. */
static void enter_within(struct watch_caller *caller, const struct watch_meaning *meaning, const struct watch_arguments *arguments) {
  if (meaning->role == FREES && arguments->new_comm != NULL) {
    forget_context(&communicators, (uintptr_t)*arguments->new_comm);
  } else if (!caller->meaning->nests && meaning->hash != caller->meaning->hash) {
    is_unprovable = 1;
  }
}

struct watch_caller *watch_enter(struct watch_meaning *meaning, const struct watch_arguments *arguments) {
  if (watch_stage == UNWATCHED || watch_stage >= ENDING) {
    return NULL;
  }
  lock_the_watch();
  struct watch_caller *caller = this_caller != NULL ? this_caller : new_caller();
  progress++;
  if (meaning->role == UNKNOWN) {
    learn(meaning);
  }
  if (failed_thread == caller->thread) {
    note_a_recovery();
  }
  if (caller->depth++ > 0) {
    enter_within(caller, meaning, arguments);
  } else {
    enum role role = meaning->role;
    caller->meaning = meaning;
    caller->arguments = arguments;
    caller->blocks = !meaning->polls && (arguments->request == NULL || (role == COMPLETES && arguments->status != NULL));
    caller->leaves_nothing = role == OTHER || (role == JOINS && arguments->request == NULL &&
                                               arguments->new_comm == NULL && arguments->new_win == NULL);
    caller->own_count = caller->request_count = 0;
    if (role == STARTS || role == COMPLETES || role == CANCELS) {
      begin_with_requests(caller, role);
    } else if (role == FREES) {
      caller->handle = arguments->new_comm != NULL ? (uintptr_t)*arguments->new_comm : 0;
    } else if (role == ESCAPES) {
      is_unprovable = 1;
    } else if (role != OTHER && role != GATHERS_A_GROUP) {
      begin_to_communicate(caller, role);
    }
  }
  unlock_the_watch();
  return caller;
}

int watch_leave(struct watch_caller *caller, int result, tally bytes) {
  if (caller != NULL && result == MPI_SUCCESS && !has_many_callers && caller->leaves_nothing) {
    /* A state that sees the call gone also sees the progress, and is thrown away. */
    progress++;
    __atomic_store_n(&caller->depth, caller->depth - 1, __ATOMIC_RELEASE);
  } else if (caller != NULL) {
    lock_the_watch();
    progress++;
    if (--caller->depth == 0 && result == MPI_SUCCESS) {
      end_call(caller, bytes);
    } else if (caller->depth == 0) {
      is_unprovable |= caller->meaning->role != OTHER && strcmp(caller->meaning->name, "File_open") != 0;
    }
    unlock_the_watch();
  }
  return result;
}
