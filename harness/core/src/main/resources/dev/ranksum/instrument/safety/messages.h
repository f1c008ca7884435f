/* Sends, receives and probes. */

/* By the handle of a message that a probe has matched. An entry's count is the number of its receive. */
static struct map matched;

static struct communicator *communicator_in(struct call *call) {
  struct communicator *communicator = communicator_of(call->given.comm);
  if (is_no_communicator(call->given.comm)) {
    log_bad_argument(call, NO_COMMUNICATOR);
  } else if (communicator == NULL) {
    log_unfollowed(call);
  }
  return communicator;
}

static struct type *type_in(struct call *call, MPI_Count count, MPI_Datatype handle) {
  struct type *type = count > 0 ? type_of(handle) : NULL;
  if (count > 0 && type == NULL) {
    log_bad_argument(call, NO_DATATYPE);
  }
  return type;
}

/* One that cannot be followed has no event. */
static struct operation *add_message(struct call *call, enum event event, const struct data *data, int peer, int tag) {
  struct communicator *communicator = communicator_in(call);
  if (communicator != NULL && (peer < 0 || peer >= communicator->peers) && peer != MPI_PROC_NULL &&
      (peer != MPI_ANY_SOURCE || event == SEND)) {
    log_bad_argument(call, NO_SUCH_RANK);
  }
  struct type *type = data != NULL ? type_in(call, data->count, data->type) : NULL;
  int is_followed = communicator != NULL && call->misuse == 0 && (tag >= 0 || (tag == MPI_ANY_TAG && event != SEND));
  struct operation *operation = add_operation(call, is_followed ? event : OTHER, communicator);
  operation->peer = peer;
  operation->tag = tag;
  if (data != NULL && is_followed) {
    give_data(operation, data->buffer, data->count, type);
  }
  return operation;
}

static void post_message(struct operation *operation, int outlasts_the_call) {
  if (operation->event == OTHER) {
    log_other(operation);
    return;
  }
  log_message(operation);
  watch_data(operation, operation->event == SEND, outlasts_the_call);
  if (is_threaded) {
    start_posting(operation);
  }
}

/* A status is the only way to learn what a wildcard has matched. */
static void ask_for_a_status(struct call *call) {
  if (call->given.status == MPI_STATUS_IGNORE && call->given.request == NULL && kinds[call->function].kind != SENDS) {
    call->given.status = call->few_statuses;
  }
}

static void enter_message(struct call *call) {
  struct arguments *given = &call->given;
  enum kind kind = kinds[call->function].kind;
  int detail = kinds[call->function].detail;
  struct data received = {given->second.buffer, given->first.count, given->first.type};
  if (kind == SENDS) {
    add_message(call, SEND, &given->first, given->peer, given->tag)->mode = detail;
  } else if (kind == RECEIVES) {
    add_message(call, RECEIVE, &received, given->peer, given->tag);
  } else {
    add_message(call, SEND, detail == APART ? &given->first : &received, given->peer, given->tag);
    add_message(call, RECEIVE, detail == APART ? &given->second : &received, given->n, given->n2);
  }
  for (int i = 0; i < call->posted->count && !kinds[call->function].is_persistent; i++) {
    post_message(&call->posted->operations[i], given->request != NULL);
    if (kind == EXCHANGES && detail == REPLACING && i == 0) {
      release_buffer(&call->posted->operations[0].buffer, UNCHECKED);
    }
  }
  activate(call->posted);
  if (needs_its_status(call->posted)) {
    ask_for_a_status(call);
  }
}

static void post_probe(struct call *call) {
  post_message(add_message(call, PROBE, NULL, call->given.peer, call->given.tag), 0);
  activate(call->posted);
}

/* One that does not block is only logged when it has found a message. */
static void enter_probe(struct call *call) {
  ask_for_a_status(call);
  if (call->given.flag == NULL) {
    post_probe(call);
  }
}

static void leave_probe(struct call *call) {
  const MPI_Status *status = call->given.status;
  /* Another thread may have taken a message since. */
  int flags = journal.has_threads ? UNORDERED : 0;
  if (call->given.flag != NULL && !*call->given.flag) {
    return;
  }
  if (call->given.flag != NULL) {
    post_probe(call);
    add_flags(call->posted->operations, flags);
    begin_wait(call, POLLED, RETURNED);
    put_operations(call->posted);
    commit_wait();
  }
  const struct operation *probe = call->posted->operations;
  if (kinds[call->function].detail == MATCHING && probe->event == PROBE && probe->peer != MPI_PROC_NULL) {
    struct operation receive = {RECEIVE, .site = probe->site, .communicator = probe->communicator,
                                .peer = status->MPI_SOURCE, .tag = status->MPI_TAG, .flags = CLAIMED_LATER};
    log_message(&receive);
    add_flags(&receive, flags);
    find_or_add(&matched, (uintptr_t)*call->given.message)->count = receive.number;
  }
}

/* The receive of a message that a probe has matched. */
static void enter_claim(struct call *call) {
  struct arguments *given = &call->given;
  struct entry *entry = given->message != NULL ? find(&matched, (uintptr_t)*given->message) : NULL;
  struct type *type = type_in(call, given->first.count, given->first.type);
  struct operation *operation = add_operation(call, entry != NULL ? CLAIM : OTHER, NULL);
  activate(call->posted);
  if (entry == NULL) {
    log_other(operation);
    return;
  }
  give_data(operation, given->second.buffer, given->first.count, type);
  operation->number = entry->count;
  drop(&matched, entry);
  begin(CLAIM, 0);
  put(operation_count - operation->number);
  put(operation->site);
  put_data(operation->count, type);
  operation->record = commit();
  watch_data(operation, 0, given->request != NULL);
}
