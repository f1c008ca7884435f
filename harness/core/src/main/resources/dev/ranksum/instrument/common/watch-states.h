/* Whether a rank is stalled, and its state as a file for the judge. */

static pid_t watcher_thread;

/* Those that are in the second list alone are the MPI's. */
static struct threads threads_before_mpi, threads_after_mpi;

/* Since when nothing has happened in the rank. */
static struct {
  tally progress;
  /* Changes whenever one of the program's other threads has run. */
  tally others;
  int turns;
  /* What each waiting thread had done at the last turn. */
  struct activity at_the_turn[MOST_THREADS];
} stall;

static int has_a_state;

static void doze(int milliseconds) {
  nanosleep(&(struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000L}, NULL);
}

/* Whether a thread that is not in MPI may still call it. If none may, adds them to a hash. */
static int may_another_thread_call(const struct threads *waiting, tally *hash) {
  static struct threads all;
  list_threads(&all);
  for (int i = 0; i < all.count && all.count <= MOST_THREADS; i++) {
    pid_t id = all.ids[i];
    int is_of_mpi = has_thread(&threads_after_mpi, id) && !has_thread(&threads_before_mpi, id);
    if (id != watcher_thread && !is_of_mpi && !has_thread(waiting, id)) {
      if (!needs_another_thread(id, &all)) {
        return 1;
      }
      struct activity done = activity_of(id);
      *hash = mixed(mixed(*hash, id), done.pauses + done.preemptions);
    }
  }
  return all.count > MOST_THREADS || threads_before_mpi.count > MOST_THREADS;
}

/* A thread that yields on a busy machine gets little time, and many short turns. */
static int has_had_a_turn(struct activity now, struct activity before) {
  return now.is_asleep || now.ticks >= before.ticks + sysconf(_SC_CLK_TCK) / 10 || now.preemptions >= before.preemptions + 20;
}

/* Returns whether the rank has been stalled for long enough to tell the others. */
static int look_at_this_rank(void) {
  static struct threads waiting;
  static struct activity done[MOST_THREADS];
  struct itimerval alarm;
  waiting.count = 0;
  lock_the_watch();
  int has_moved = progress != stall.progress || is_unprovable;
  int is_finished = watch_stage >= ENDING;
  stall.progress = progress;
  for (const struct watch_caller *caller = callers; caller != NULL && waiting.count < MOST_THREADS; caller = caller->next) {
    if (caller->depth > 0) {
      waiting.ids[waiting.count++] = caller->thread;
    }
  }
  has_many_callers |= waiting.count > 1;
  unlock_the_watch();

  tally others = 0;
  /* A program that has set an alarm means to end its wait by itself. */
  if (has_moved || (waiting.count == 0 && !is_finished) ||
      (getitimer(ITIMER_REAL, &alarm) == 0 && timerisset(&alarm.it_value) && !timerisset(&alarm.it_interval)) ||
      (has_many_callers && !is_finished && may_another_thread_call(&waiting, &others))) {
    stall.turns = -1;
    return 0;
  }
  int is_a_turn = 1;
  stall.turns = others == stall.others ? stall.turns : -1;
  stall.others = others;
  for (int i = 0; i < waiting.count; i++) {
    done[i] = activity_of(waiting.ids[i]);
    is_a_turn &= stall.turns < 0 || has_had_a_turn(done[i], stall.at_the_turn[i]);
  }
  if (is_a_turn) {
    stall.turns++;
    memcpy(stall.at_the_turn, done, waiting.count * sizeof *done);
  }
  return stall.turns >= SHORT_PATIENCE - 2;
}

/* A reader sees all of the file or nothing. */
static void publish(int rank, const char *kind, const void *bytes, size_t size) {
  char draft[PATH_MAX + 64], path[PATH_MAX + 64];
  int file = create("draft");
  int is_written = syscall(SYS_write, file, bytes, size) == (ssize_t)size;
  if (syscall(SYS_close, file) == 0 && is_written) {
    rename(path_of(draft, watched_rank, "draft"), path_of(path, rank, kind));
  }
}

/* NULL if it cannot be read. The caller frees it. */
static void *contents_of(const char *path, size_t *size) {
  struct stat facts;
  int file = syscall(SYS_openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC);
  if (file < 0) {
    return NULL;
  }
  void *bytes = fstat(file, &facts) == 0 ? malloc(*size = facts.st_size) : NULL;
  if (bytes != NULL && pread(file, bytes, *size, 0) != (ssize_t)*size) {
    free(bytes);
    bytes = NULL;
  }
  syscall(SYS_close, file);
  return bytes;
}

/* What a call waits for, one by one. A request that the watch does not know has the role UNKNOWN. Returns
 * NULL for one that is no longer open. */
static const struct operation *awaited(const struct watch_caller *caller, int index) {
  static const struct operation unknown;
  if (index < caller->own_count) {
    return &caller->own[index];
  }
  MPI_Request request = caller->requests[index - caller->own_count];
  const struct operation *one = operation_of(request);
  return request == MPI_REQUEST_NULL ? NULL : one == NULL ? &unknown : one->is_active ? one : NULL;
}

static int copy_entries(FILE *out, const struct map *map) {
  for (size_t i = 0; i < map->capacity; i++) {
    if (map->entries[i].used) {
      fwrite(&map->entries[i], sizeof *map->entries, 1, out);
    }
  }
  return map->size;
}

static int copy_contexts(FILE *out, const struct map *map) {
  for (size_t i = 0; i < map->capacity; i++) {
    if (map->entries[i].used) {
      fwrite((void *)(uintptr_t)map->entries[i].bytes, sizeof(struct context), 1, out);
    }
  }
  return map->size;
}

/* Each operation is listed once, since the judge counts them. */
static void copy_operations(FILE *out, struct state *state) {
  static struct wait waits[MOST_THREADS];
  struct map listed = {0};
  for (const struct watch_caller *caller = callers; caller != NULL && state->waits < MOST_THREADS; caller = caller->next) {
    if (caller->depth > 0) {
      int blocks = caller->blocks && caller->depth == 1;
      struct wait *wait = &waits[state->waits++];
      *wait = (struct wait){0, caller->meaning->ends_with_any};
      for (int i = 0; blocks && i < caller->own_count + caller->request_count; i++) {
        const struct operation *one = awaited(caller, i);
        if (one != NULL && find_or_add(&listed, (uintptr_t)one)->count++ == 0) {
          wait->count += fwrite(one, sizeof *one, 1, out);
        }
      }
      state->operations += wait->count;
    }
  }
  for (size_t i = 0; i < open_operations.capacity; i++) {
    const struct entry *entry = &open_operations.entries[i];
    const struct operation *one = (void *)(uintptr_t)entry->bytes;
    if (entry->used && one->is_active && find(&listed, entry->bytes) == NULL) {
      state->operations += fwrite(one, sizeof *one, 1, out);
    }
  }
  fwrite(waits, sizeof *waits, state->waits, out);
  free(listed.entries);
}

static void publish_state(int answer, int has_exited) {
  char *bytes = NULL;
  size_t size;
  FILE *out = allocated(open_memstream(&bytes, &size));
  lock_the_watch();
  struct state state = {mixed(progress, stall.others), answer, stall.turns, watch_stage >= ENDING, has_exited};
  fwrite(&state, sizeof state, 1, out);
  state.sent = copy_entries(out, &sent_messages);
  state.received = copy_entries(out, &received_messages);
  state.contexts = copy_contexts(out, &communicators);
  state.contexts += copy_contexts(out, &windows);
  state.contexts += fwrite(freed_contexts, sizeof *freed_contexts, RECENTLY_FREED, out);
  copy_operations(out, &state);
  __atomic_thread_fence(__ATOMIC_ACQUIRE);
  int holds = !is_unprovable && (has_exited || __atomic_load_n(&progress, __ATOMIC_RELAXED) == stall.progress);
  if (fclose(out) == 0 && holds) {
    publish(watched_rank, "state", memcpy(bytes, &state, sizeof state), size);
    has_a_state = 1;
  }
  unlock_the_watch();
  free(bytes);
}

/* This also takes back an exit whose handlers run on. */
static void retract_state(void) {
  if (has_a_state) {
    has_a_state = 0;
    withdraw("state");
  }
}

static struct state *state_of(int rank) {
  char path[PATH_MAX + 64];
  size_t size;
  struct state *state = contents_of(path_of(path, rank, "state"), &size);
  if (state != NULL && (size < sizeof *state || lists_of(state).end != (char *)state + size)) {
    free(state);
    return NULL;
  }
  return state;
}

static int is_the_judge(void) {
  char path[PATH_MAX + 64];
  int is_gone = 1;
  for (int rank = 0; rank < watched_rank && is_gone; rank++) {
    struct state *state = access(path_of(path, rank, "failed"), F_OK) == 0 ? state_of(rank) : NULL;
    is_gone = state != NULL && state->has_exited;
    free(state);
  }
  return is_gone;
}

static void free_states(struct state **states) {
  for (int rank = 0; states != NULL && rank < watched_ranks; rank++) {
    free(states[rank]);
  }
  free(states);
}

/* NULL unless every rank has one. It begins with the rank that had none the last time. */
static struct state **states_of_all(void) {
  static int rank;
  struct state **states = allocated(calloc(watched_ranks, sizeof *states));
  for (int i = 0; i < watched_ranks; i++, rank = (rank + 1) % watched_ranks) {
    if ((states[rank] = state_of(rank)) == NULL) {
      free_states(states);
      return NULL;
    }
  }
  return states;
}
