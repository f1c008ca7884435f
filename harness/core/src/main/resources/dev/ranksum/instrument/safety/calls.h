/* What is done before and after each call, and when MPI starts and ends. */

static enum { UNBORN, RUNNING, FINALIZED } life;
static int has_sessions;

/* How a log ends. It may have several of these, since MPI_Abort exits, and a handler of exit may finalize. */
enum ending { BY_FINALIZE, BY_EXIT, BY_FAILURE };

static int init_site;
static int finalize_site;
static pid_t own_process;

/* A communicator of the library's own. A whole test has none, since a rank that was missed would never come. */
static MPI_Comm farewell;

static void log_end(enum ending ending, int site) {
  begin(END, 0);
  put(ending);
  put(site);
  commit();
}

/* A session can do without MPI_Init. */
static void log_untimely(struct call *call) {
  lock();
  open_the_log();
  if (has_sessions) {
    log_unfollowed(call);
  } else {
    log_misuse(life == UNBORN ? BEFORE_INIT : AFTER_FINALIZE, site_number(call), site_number(call));
  }
  unlock();
}

static void post(struct call *call) {
  switch (kinds[call->function].kind) {
    case SENDS:
    case RECEIVES:
    case EXCHANGES: enter_message(call); break;
    case PROBES: enter_probe(call); break;
    case CLAIMS: enter_claim(call); break;
    case COLLECTS: enter_collective(call, kinds[call->function].detail); break;
    case CREATES: enter_creation(call); break;
    case STARTS: enter_start(call); break;
    case COMPLETES: enter_completion(call); break;
    case FREES: enter_free(call); break;
    case CANCELS: enter_cancel(call); break;
    case ABORTS: log_end(BY_FAILURE, site_number(call)); break;
    default: log_unfollowed(call);
  }
}

static void end_call(struct call *call) {
  for (int i = 0; i < call->length; i++) {
    if (call->listed[i].request != NULL) {
      stop_posting(call->listed[i].request);
      free_request(call->listed[i].request);
    }
  }
  if (call->length > ON_THE_STACK) {
    free(call->listed);
  }
  free_request(call->posted);
  call->has_ended = 1;
  unlock();
  whereabouts = IN_THE_PROGRAM;
}

/* The watch for real deadlocks sees the first two. The last does not reach MPI. */
enum entrance { LOGGED, UNLOGGED, HIDDEN, ANSWERED };

static __attribute__((noinline)) enum entrance enter(struct call *call) {
  enum kind kind = kinds[call->function].kind;
  if (kind == ABORTS) {
    watch_abort(call->given.n);
  }
  enum entrance unlogged = kind == ASKS || kind == ABORTS || whereabouts == IN_THIS_LIBRARY ? HIDDEN : UNLOGGED;
  if (whereabouts != IN_THE_PROGRAM) {
    return unlogged;
  }
  int error = errno;
  call->site = UNCHECKED;
  call->posted = NULL;
  call->own_statuses = NULL;
  call->wait = call->misuse = call->length = call->has_ended = 0;
  if (life != RUNNING) {
    log_untimely(call);
  }
  /* The program's callbacks beneath MPI_Comm_free are logged. */
  if (life != RUNNING || kind == ASKS || kind == LOCAL) {
    return unlogged;
  }
  int is_tried = continues_the_trial(call);
  if (is_tried && denies(call)) {
    return ANSWERED;
  }
  trial.state = is_tried ? trial.state : NONE;
  whereabouts = IN_THIS_LIBRARY;
  lock();
  delete_attributes();
  name_this_thread();
  before_a_call(call);
  post(call);
  if (kind == COMPLETES && kinds[call->function].detail & POLLS && !is_tried && call->given.flag != NULL) {
    consider_a_trial(call);
    if (denies(call)) {
      end_call(call);
      free(call->own_statuses);
      return ANSWERED;
    }
  }
  int blocks = call->given.request == NULL || (kinds[call->function].is_persistent && kind == COLLECTS);
  if (call->posted != NULL && blocks) {
    begin_wait(call, FOR_ALL, 0);
    put_operations(call->posted);
    call->wait = commit_wait();
  }
  unlock();
  whereabouts = IN_MPI;
  errno = error;
  return kind == ABORTS ? HIDDEN : LOGGED;
}

/* A message that was too long has been received all the same. A collective whose ranks disagree has begun. */
static int was_refused(const struct request *posted, int result) {
  int class = MPI_SUCCESS;
  if (result != MPI_SUCCESS) {
    PMPI_Error_class(result, &class);
  }
  return class != MPI_SUCCESS && class != MPI_ERR_TRUNCATE &&
         (class != MPI_ERR_OTHER || posted->operations[0].event != COLLECTIVE);
}

static void hand_over(struct call *call, int result) {
  struct request *posted = call->posted;
  stop_posting(posted);
  if (was_refused(posted, result)) {
    for (int i = 0; i < posted->count; i++) {
      add_flags(&posted->operations[i], FAILED);
    }
    /* MPI has refused it, so the other ranks' next collective is this rank's next. */
    if (posted->operations[0].event == COLLECTIVE) {
      posted->operations[0].communicator->collectives--;
    }
  } else if (call->given.request == NULL) {
    complete(call, posted, call->given.status);
  } else if (result == MPI_SUCCESS && *call->given.request != MPI_REQUEST_NULL) {
    posted->is_persistent = kinds[call->function].is_persistent;
    posted->is_active = !posted->is_persistent;
    keep_request(posted, call->given.request);
    call->posted = NULL;
  }
}

/* Of what is not followed, only those requests are known that are active from the start. */
static int opens_a_request(const struct call *call) {
  const char *name = function_names[call->function];
  return call->given.request != NULL && strstr(name, "_init") == NULL && strstr(name, "_enqueue") == NULL;
}

static __attribute__((noinline)) int leave(struct call *call, int result) {
  enum kind kind = kinds[call->function].kind;
  int error = errno;
  whereabouts = IN_THIS_LIBRARY;
  lock();
  name_this_thread();
  if (call->wait != 0) {
    set_flags(call->wait, RETURNED);
  }
  if (call->misuse != 0) {
    set_flags(call->misuse, RETURNED);
  }
  if (!after_a_call(call, result)) {
    trial.state = NONE;
  } else if (kind == COMPLETES) {
    leave_completion(call, result != MPI_SUCCESS, trial.state == A_LOOP);
    trial.state = result == MPI_SUCCESS && completions(call) == 0 ? trial.state : NONE;
  } else if (kind == PROBES && result == MPI_SUCCESS) {
    leave_probe(call);
  } else if (kind == CREATES && result == MPI_SUCCESS) {
    leave_creation(call);
  } else if (kind == NOT_FOLLOWED && result == MPI_SUCCESS && opens_a_request(call)) {
    log_other(add_operation(call, OTHER, NULL));
  }
  if (call->posted != NULL) {
    hand_over(call, result);
  }
  if (seat != NULL) {
    stop_steering(call, result);
  }
  end_call(call);
  errno = error;
  return result;
}

/* This also runs if an error handler throws an exception through the call. */
static void close_call(struct call **call) {
  if (!(*call)->has_ended) {
    watch_give_up();
    leave(*call, MPI_ERR_OTHER);
  }
  free((*call)->own_statuses);
}

/* An MPI may exit from within a call that it refuses. */
static void log_exit(int status, void *unused) {
  if (getpid() == own_process && life == RUNNING && whereabouts == IN_THE_PROGRAM && pthread_mutex_trylock(&mutex) == 0) {
    log_end(status == 0 ? BY_EXIT : BY_FAILURE, init_site);
    pthread_mutex_unlock(&mutex);
  }
}

static void log_sudden_exit(int status) {
  log_exit(status, NULL);
  watch_sudden_exit(status);
}

/* MPI_Finalize first deletes the attributes of MPI_COMM_SELF, the oldest last. So this runs after the
 * program's callbacks, which may still call MPI. What MPI then calls is its own. */
static int end_the_world(MPI_Comm self, int key, void *value, void *extra) {
  lock();
  name_this_thread();
  after_the_last_call();
  log_end(BY_FINALIZE, finalize_site);
  unlock();
  leave_the_seat();
  watch_ending();
  whereabouts = IN_THIS_LIBRARY;
  PMPI_Group_free(&everyone);
  if (farewell != MPI_COMM_NULL) {
    leave_together(farewell);
    PMPI_Comm_free(&farewell);
  }
  return MPI_SUCCESS;
}

static void meet(void) {
  tally job = mix(nanoseconds(CLOCK_REALTIME), getpid()) | 1;
  farewell = MPI_COMM_NULL;
  if (!ranksum_gate.is_whole_test) {
    PMPI_Comm_split(MPI_COMM_WORLD, 0, 0, &farewell);
    PMPI_Bcast(&job, 1, MPI_UNSIGNED_LONG_LONG, 0, farewell);
    amend(JOB_AT, job, 8);
  }
}

static void start_the_world(void) {
  int level, key;
  PMPI_Query_thread(&level);
  is_threaded |= level == MPI_THREAD_MULTIPLE;
  PMPI_Comm_group(MPI_COMM_WORLD, &everyone);
  PMPI_Type_create_keyval(MPI_TYPE_NULL_COPY_FN, forget_type, &type_key, NULL);
  PMPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, forget_communicator, &communicator_key, NULL);
  PMPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, end_the_world, &key, NULL);
  PMPI_Comm_set_attr(MPI_COMM_SELF, key, NULL);
  meet();
  world = follow_communicator(MPI_COMM_WORLD, 0, 0);
  follow_communicator(MPI_COMM_SELF, 0, 0);
  amend(RANK_AT, world->rank, 8);
  amend(RANKS_AT, world->size, 8);
  own_process = getpid();
  on_exit(log_exit, NULL);
  name_the_seat();
  watch_start(ranksum_gate.folder);
  ranksum_gate.before_sudden_exit = log_sudden_exit;
  life = RUNNING;
}

typedef int starter(void *, void *, void *, void *);

/* Each argument of the functions that start and end MPI is an integer or a pointer. */
static __attribute__((noinline)) int start_or_end(enum function function, starter *real, void *a, void *b, void *c, void *d) {
  if (whereabouts != IN_THE_PROGRAM) {
    return PASS_ON(1, real(a, b, c, d));
  }
  struct call call = {.function = function, .site = UNCHECKED};
  lock();
  open_the_log();
  unlink(ranksum_gate.ticket);
  site_number(&call);
  unlock();
  if (function == ID_Session_init) {
    has_sessions = is_threaded = 1;
    watch_give_up();
    log_untimely(&call);
  } else if (life == FINALIZED || (life == UNBORN && function == ID_Finalize)) {
    log_untimely(&call);
  }
  *(function == ID_Finalize ? &finalize_site : &init_site) = call.site;
  if (function != ID_Finalize) {
    whereabouts = IN_THIS_LIBRARY;
    learn_the_order();
    watch_before_init();
  }
  int result = PASS_ON(1, real(a, b, c, d));
  if (result == MPI_SUCCESS && function == ID_Finalize) {
    life = FINALIZED;
    watch_ended();
  } else if (result == MPI_SUCCESS && function != ID_Session_init && life == UNBORN) {
    start_the_world();
  }
  whereabouts = IN_THE_PROGRAM;
  return result;
}
