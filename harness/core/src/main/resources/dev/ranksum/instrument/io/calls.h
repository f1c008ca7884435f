/* What becomes of each system call. A file's owner is decided once, when it is opened. Reads and writes
 * follow their descriptor. */

/* The call that this thread is in. */
static PER_THREAD const struct call *this_call;

/* Some requests went to the kernel in a queue. */
static int has_submitted;

static struct cursor site_of_this_call(void) {
  return (struct cursor){this_call->site, (uintptr_t)(this_call + 1) + RED_ZONE, this_call->base};
}

static int is_asked_by_the_program(void) {
  if (is_busy || !is_own_process()) {
    return 0;
  }
  is_busy++;
  enum owner owner = owner_of(site_of_this_call());
  is_busy--;
  return owner == FOR_THE_PROGRAM;
}

static void count(int state, enum measure measure, tally amount) {
  if (state < FIRST_FILE || amount <= 0) {
    return;
  }
  __atomic_add_fetch(&files[state & ~SYNCHRONOUS].counts[measure], amount, __ATOMIC_RELAXED);
  if (explains && !is_busy) {
    is_busy++;
    __atomic_add_fetch(&stack_of(site_of_this_call())->counts[measure], amount, __ATOMIC_RELAXED);
    is_busy--;
  }
}

/* The descriptors that this process has made for its files. Each counts as never closed until it is closed. */
static struct holding {
  struct file *file;
  struct stack *stack;
} holdings[sizeof descriptors / sizeof *descriptors];

static void count_a_holding(struct holding holding, int change) {
  if (holding.file != NULL) {
    __atomic_add_fetch(&holding.file->counts[NEVER_CLOSED], change, __ATOMIC_RELAXED);
  }
  if (holding.stack != NULL) {
    __atomic_add_fetch(&holding.stack->counts[NEVER_CLOSED], change, __ATOMIC_RELAXED);
  }
}

/* A new descriptor may take the place of an open one. */
static void hold(unsigned descriptor, int state) {
  set_state(descriptor, state);
  if (descriptor <= highest_descriptor) {
    count_a_holding(holdings[descriptor], -1);
    holdings[descriptor] = (struct holding){state >= FIRST_FILE ? &files[state & ~SYNCHRONOUS] : NULL};
    if (state >= FIRST_FILE && explains && !is_busy) {
      is_busy++;
      holdings[descriptor].stack = stack_of(site_of_this_call());
      is_busy--;
    }
    count_a_holding(holdings[descriptor], 1);
  }
}

/* Fortran's library and Python close what the program has left open, when they are shut down. */
static void let_go(unsigned descriptor) {
  if (holdings[descriptor].file != NULL) {
    if (is_busy || is_importing || is_asked_by_the_program()) {
      count_a_holding(holdings[descriptor], -1);
    }
    holdings[descriptor] = (struct holding){NULL};
  }
  set_state(descriptor, UNKNOWN);
}

static __attribute__((noinline)) int file_at(int folder, const char *path, int is_metadata) {
  char whole[PATH_MAX];
  int counts = !is_foreign_path(whole_path(folder, path, whole)) && !(is_metadata && leads_to_an_own_folder(whole));
  return counts ? file_named(shown_path(whole)) : FOREIGN;
}

/* A small thread's stack has no room for the path and the walk at once. */
static int state_of_the_path(int folder, const char *path, int is_metadata) {
  return is_asked_by_the_program() ? file_at(folder, path, is_metadata) : FOREIGN;
}

static int is_a_stream(int descriptor) {
  struct stat status;
  return DIRECTLY(fstat, descriptor, (long)&status) < 0 || !(S_ISREG(status.st_mode) || S_ISDIR(status.st_mode));
}

/* One that the process has inherited, or that no open has made, is looked at when it is first used. */
static int state_behind(int descriptor) {
  if (state_of(descriptor) != UNKNOWN) {
    return state_of(descriptor);
  }
  if (DIRECTLY(fcntl, descriptor, F_GETFD) < 0 || !is_own_process()) {
    return STREAM;
  }
  /* Memory that only looks like a file has no name in any folder. */
  struct stat status = {0};
  DIRECTLY(fstat, descriptor, (long)&status);
  int state = is_a_stream(descriptor) ? STREAM : status.st_nlink == 0 ? FOREIGN : state_of_the_path(descriptor, "", 0);
  set_state(descriptor, state);
  return state;
}

static void count_transfer(int state, enum direction way, long result) {
  count(state, way == IN ? READS : WRITES, 1);
  count(state, way == IN ? BYTES_READ : BYTES_WRITTEN, result);
  count(state, SYNCS, way == OUT && (state & SYNCHRONOUS) != 0);
}

static long bytes_asked_for(const struct call *call, enum action action) {
  if (action == READ || action == WRITE) {
    return call->argument[2];
  }
  const struct iovec *pieces = (const struct iovec *)call->argument[1];
  long sum = 0;
  for (int i = 0; pieces != NULL && i < (int)call->argument[2] && i < IOV_MAX; i++) {
    sum += pieces[i].iov_len;
  }
  return sum;
}

static int make(struct call *call) {
  call->result = directly(call->number, call->argument);
  return 1;
}

/* A stream may block, so its calls stay where they are. Signals may restart one any number of times, and the
 * kernel counts each. */
static int transfer(struct call *call, enum action action, int state) {
  enum direction way = action == READ || action == READ_PIECES ? IN : OUT;
  long most = bytes_asked_for(call, action);
  expect(way, state == STREAM ? INT_MAX : 1, most);
  if (state == STREAM) {
    return 0;
  }
  make(call);
  expect(way, 0, (call->result > 0 ? call->result : 0) - most);
  count_transfer(state, way, call->result);
  return 1;
}

static int copy(struct call *call) {
  int is_sendfile = call->number == SYS_sendfile;
  int ends[] = {[IN] = state_behind(call->argument[is_sendfile]), [OUT] = state_behind(call->argument[is_sendfile ? 0 : 2])};
  long most = (unsigned long)call->argument[is_sendfile ? 3 : 4] < INT_MAX ? call->argument[is_sendfile ? 3 : 4] : INT_MAX;
  expect(IN, 1, most);
  expect(OUT, 1, most);
  make(call);
  for (int way = IN; way <= OUT; way++) {
    expect(way, 0, (call->result > 0 ? call->result : 0) - most);
    count_transfer(ends[way], way, call->result);
  }
  return 1;
}

static int state_of_the_argument(const struct call *call, int at, int is_metadata) {
  int folder = at == 0 || call->number == SYS_symlink ? AT_FDCWD : call->argument[at - 1];
  const char *path = (const char *)call->argument[at];
  if (path == NULL || *path == '\0') {
    return folder == AT_FDCWD ? FOREIGN : state_behind(folder);
  }
  return state_of_the_path(folder, path, is_metadata);
}

/* An open that fails has only asked about a name. */
static int open_file(struct call *call, int at) {
  int is_synchronous = (call->number == SYS_open || call->number == SYS_openat) && (call->argument[at + 1] & O_DSYNC) != 0;
  int state = state_of_the_argument(call, at, 0);
  make(call);
  if (call->result < 0) {
    count(state, METADATA, 1);
  } else if (is_own_process()) {
    state = is_a_stream(call->result) ? STREAM : state;
    hold(call->result, state >= FIRST_FILE && is_synchronous ? state | SYNCHRONOUS : state);
    count(state, OPENS, 1);
  }
  return 1;
}

static int duplicate(struct call *call) {
  int state = state_of(call->argument[0]);
  make(call);
  if (call->result >= 0 && call->result != (int)call->argument[0] && is_own_process()) {
    hold(call->result, state);
  }
  return 1;
}

static void forget_descriptors(unsigned first, unsigned last) {
  if ((first != last || state_of(first) != UNKNOWN) && is_own_process()) {
    for (unsigned descriptor = first; descriptor <= last && descriptor <= highest_descriptor; descriptor++) {
      let_go(descriptor);
    }
  }
}

static int control(struct call *call) {
  int command = call->argument[1];
  if (command == F_GETLK || command == F_SETLK || command == F_SETLKW || (command >= 36 && command <= 38 /* F_OFD_ */)) {
    count(state_behind(call->argument[0]), METADATA, 1);
  }
  return (command == F_DUPFD || command == F_DUPFD_CLOEXEC) && duplicate(call);
}

/* The kernel reads the start of a file before it refuses to run it. */
static int execute(struct call *call) {
  make(call);
  trust_thread(DIRECTLY(gettid));
  return 1;
}

static int handle(struct call *call, struct kind kind) {
  switch (kind.action) {
    case READ:
    case WRITE:
    case READ_PIECES:
    case WRITE_PIECES:
      return transfer(call, kind.action, state_behind(call->argument[0]));
    case COPY:
      return copy(call);
    case OPEN:
      return open_file(call, kind.path);
    case SYNC:
    case ASK_BY_DESCRIPTOR:
      count(state_behind(call->argument[0]), kind.action == SYNC ? SYNCS : METADATA, 1);
      return 0;
    case SYNC_MANY:
      if ((call->number == SYS_sync || (call->argument[2] & MS_SYNC) != 0) && is_asked_by_the_program()) {
        count(file_named(call->number == SYS_sync ? "(all files)" : "(mapped files)"), SYNCS, 1);
      }
      return 0;
    case ASK_BY_PATH:
      count(state_of_the_argument(call, kind.path, 1), METADATA, 1);
      return 0;
    case CONTROL:
      return control(call);
    case DUPLICATE:
      return duplicate(call);
    case CLOSE:
      forget_descriptors(call->argument[0], call->argument[0]);
      return 0;
    case CLOSE_RANGE:
      /* With a flag, the descriptors may stay open. */
      if (call->argument[2] == 0) {
        forget_descriptors(call->argument[0], call->argument[1]);
      }
      return 0;
    case SUBMIT:
      has_submitted = has_submitted || is_asked_by_the_program();
      return 0;
    case MAP:
      if ((call->argument[3] & MAP_ANONYMOUS) == 0) {
        count(state_behind(call->argument[4]), BYTES_MAPPED, call->argument[1]);
      }
      return 0;
    case EXEC:
      return is_own_process() && execute(call);
    case END_THREAD:
      if (is_own_process()) {
        audit_thread(DIRECTLY(gettid));
      }
      return 0;
    default:
      return 0;
  }
}

/* For the loader and the sanitizers. Their calls may come when the C library cannot be used. */
static int handle_a_tool(struct call *call, struct kind kind) {
  return kind.action >= READ && kind.action <= WRITE_PIECES && transfer(call, kind.action, FOREIGN);
}
