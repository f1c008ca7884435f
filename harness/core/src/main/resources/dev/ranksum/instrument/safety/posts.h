/* An operation is one send, receive, probe or part in a collective. A call posts up to two. It waits for
 * them itself, or hands them to a request. */

/* How ranks and tags are written. Others follow these. */
enum { WILDCARD, NOBODY, FIRST_NUMBER };

struct operation {
  enum event event;
  int mode;
  int site;
  struct communicator *communicator;
  int peer, tag;
  const void *address;
  MPI_Count count;
  struct type *type;
  /* A collective's place among those of its communicator, and how often a persistent one has started. */
  tally sequence, round;

  tally number;
  tally record;
  int flags;
  struct buffer buffer;
  /* The next of those that threads are posting just now. */
  struct operation *next;
};

struct request {
  struct operation operations[2];
  int count;
  /* The table of handles or the call that posts it, and each call that lists it. */
  int users;
  int is_persistent;
  int is_active;
  int is_in_a_choice;
  int is_polled;
  /* What the log of the critical path has answered for it since it began. */
  struct answers {
    int was_new, was_offered, denials;
    tally site, clock, time, passed_over_at;
  } answers;
  /* How often its rank had waited when it began. */
  tally waits_before;
  /* What MPI_Comm_idup makes, and its origin. */
  MPI_Comm made;
  tally origin;
};

#define ON_THE_STACK 16

struct call {
  struct arguments given;
  enum function function;
  uintptr_t *frame;
  int site;
  int has_ended;
  /* What it posts. */
  struct request *posted;
  /* The offsets of records that are amended when it returns, or 0. */
  tally wait, misuse;
  /* The requests that it was given. */
  int length;
  struct listed {
    MPI_Request handle;
    struct request *request;
  } *listed, few[ON_THE_STACK];
  MPI_Status *own_statuses;
  MPI_Status few_statuses[ON_THE_STACK];
};

static tally operation_count;
static tally wait_count;
static struct operation *being_posted;

static int site_number(struct call *call) {
  if (call->site == UNCHECKED) {
    call->site = site_of(call->function, call->frame)->peer;
  }
  return call->site;
}

static void log_unfollowed(struct call *call) {
  static char is_told[FUNCTIONS];
  if (!is_told[call->function]) {
    is_told[call->function] = 1;
    log_number(UNFOLLOWED, site_number(call));
  }
}

/* It only counts if the call does not return. A program may test MPI's errors, or handle them. */
static void log_bad_argument(struct call *call, enum misuse misuse) {
  if (call->misuse == 0) {
    call->misuse = log_misuse(misuse, site_number(call), site_number(call));
  }
}

static struct operation *add_operation(struct call *call, enum event event, struct communicator *communicator) {
  if (call->posted == NULL) {
    call->posted = allocated(malloc(sizeof *call->posted));
    memset(&call->posted->count, 0, sizeof(struct request) - offsetof(struct request, count));
    call->posted->users = 1;
  }
  struct operation *operation = &call->posted->operations[call->posted->count++];
  *operation = (struct operation){event, .site = site_number(call), .communicator = communicator};
  if (communicator != NULL) {
    communicator->attribute.users++;
  }
  return operation;
}

static void give_data(struct operation *operation, const void *address, MPI_Count count, struct type *type) {
  operation->address = address;
  operation->count = count;
  operation->type = type;
  if (type != NULL) {
    type->attribute.users++;
  }
}

static void free_request(struct request *request) {
  if (request == NULL || --request->users > 0) {
    return;
  }
  for (int i = 0; i < request->count; i++) {
    release_buffer(&request->operations[i].buffer, UNCHECKED);
    let_go(request->operations[i].type);
    let_go(request->operations[i].communicator);
  }
  free(request);
}

static void add_flags(struct operation *operation, int flags) {
  if (operation->record != 0) {
    operation->flags |= flags;
    set_flags(operation->record, operation->flags);
  }
}

static void put_data(MPI_Count count, const struct type *type) {
  put(count > 0 && type != NULL ? count : 0);
  put(count > 0 && type != NULL ? type->number : 0);
}

static int is_a_wildcard(const struct operation *operation) {
  return (operation->event == RECEIVE || operation->event == PROBE) && operation->peer != MPI_PROC_NULL &&
         (operation->peer == MPI_ANY_SOURCE || operation->tag == MPI_ANY_TAG);
}

static void begin_operation(struct operation *operation) {
  operation->number = operation_count++;
  begin(operation->event, operation->flags);
}

/* Eight bytes after the flags say whether it is a wildcard, and later what it has matched. */
#define HAS_A_MATCH 128

static void log_message(struct operation *operation) {
  operation->flags = (operation->flags & CLAIMED_LATER) | (is_a_wildcard(operation) ? HAS_A_MATCH : 0);
  begin_operation(operation);
  put_zeros(is_a_wildcard(operation) ? 8 : 0);
  put(operation->site);
  put(operation->communicator->number);
  put(operation->mode);
  put(operation->peer == MPI_PROC_NULL ? NOBODY : operation->peer < 0 ? WILDCARD : FIRST_NUMBER + operation->peer);
  put(operation->tag < 0 ? WILDCARD : FIRST_NUMBER + (tally)operation->tag);
  put_data(operation->count, operation->type);
  operation->record = commit();
}

static void log_other(struct operation *operation) {
  begin_operation(operation);
  put(operation->site);
  operation->record = commit();
}

static int could_take_the_same(const struct operation *one, const struct operation *other) {
  return one->communicator == other->communicator && (one->event == SEND) == (other->event == SEND) &&
         (one->peer == other->peer || one->peer == MPI_ANY_SOURCE || other->peer == MPI_ANY_SOURCE) &&
         (one->tag == other->tag || one->tag == MPI_ANY_TAG || other->tag == MPI_ANY_TAG);
}

/* MPI may see the calls of two threads in another order than the log does. */
static void start_posting(struct operation *operation) {
  for (struct operation *other = being_posted; other != NULL; other = other->next) {
    if (could_take_the_same(operation, other)) {
      add_flags(operation, UNORDERED);
      add_flags(other, UNORDERED);
    }
  }
  operation->next = being_posted;
  being_posted = operation;
}

static void stop_posting(struct request *request) {
  for (struct operation **link = &being_posted; *link != NULL;) {
    if (*link == &request->operations[0] || *link == &request->operations[1]) {
      *link = (*link)->next;
    } else {
      link = &(*link)->next;
    }
  }
}

static void watch_data(struct operation *operation, int is_sent, int outlasts_the_call) {
  if (operation->peer != MPI_PROC_NULL) {
    watch_buffer(&operation->buffer, operation->address, operation->count, operation->type, is_sent, outlasts_the_call,
                 operation->site);
  }
}

static void activate(struct request *request) {
  request->is_active = 1;
  request->is_in_a_choice = request->is_polled = 0;
  request->answers = (struct answers){0};
  request->waits_before = wait_count;
}

/* Ways to wait. A choice names the requests among which the wait after it chooses. */
enum wait { FOR_ALL, POLLED, CHOICE, CHOSEN };

static void begin_wait(struct call *call, enum wait wait, int flags) {
  int site = site_number(call);
  begin(WAITS, flags);
  put(site);
  put(wait);
}

/* Each is counted back from the last operation. A zero ends the list. */
static void put_operations(const struct request *request) {
  for (int i = 0; request != NULL && request->is_active && i < request->count; i++) {
    if (request->operations[i].record != 0) {
      put(operation_count - request->operations[i].number);
    }
  }
}

static tally commit_wait(void) {
  wait_count++;
  put(0);
  return commit();
}

/* Another thread may cancel it during the wait. */
static int needs_its_status(const struct request *request) {
  for (int i = 0; request != NULL && request->is_active && i < request->count; i++) {
    if (is_threaded || request->operations[i].flags & (HAS_A_MATCH | CANCELLING)) {
      return 1;
    }
  }
  return 0;
}

static void complete(struct call *call, struct request *request, const MPI_Status *status) {
  /* MPICH does not fill in the status of MPI_Isendrecv. */
  int tells_the_match = request->count == 1 || request == call->posted;
  for (struct operation *one = request->operations; one < request->operations + request->count; one++) {
    int is_cancelled = 0;
    if (one->flags & CANCELLING) {
      PMPI_Test_cancelled(status, &is_cancelled);
    }
    if (is_cancelled) {
      add_flags(one, CANCELLED);
    } else if (tells_the_match && one->flags & HAS_A_MATCH && status->MPI_SOURCE >= 0 && status->MPI_TAG >= 0) {
      amend(one->record + 2, (status->MPI_SOURCE + 1ULL) | (tally)status->MPI_TAG << 32, 8);
    }
    release_buffer(&one->buffer, site_number(call));
  }
  if (request->origin != 0) {
    follow_communicator(request->made, request->origin, 1);
  }
  request->is_active = 0;
}
