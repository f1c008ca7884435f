/* The requests by handle, and the calls that start, complete, cancel and free them. */

/* An entry's bytes are the address of its request. */
static struct map requests;

static struct request *request_of(MPI_Request handle) {
  struct entry *entry = find(&requests, (uintptr_t)handle);
  return entry == NULL ? NULL : (struct request *)(uintptr_t)entry->bytes;
}

static void forget_request(MPI_Request handle) {
  struct entry *entry = find(&requests, (uintptr_t)handle);
  if (entry != NULL) {
    free_request((struct request *)(uintptr_t)entry->bytes);
    drop(&requests, entry);
  }
}

static int give_status(void *kept, MPI_Status *status) {
  int error = status->MPI_ERROR;
  *status = *(MPI_Status *)kept;
  status->MPI_ERROR = error;
  return MPI_SUCCESS;
}

static int free_status(void *kept) {
  free(kept);
  return MPI_SUCCESS;
}

static int cancel_nothing(void *kept, int is_complete) {
  return MPI_SUCCESS;
}

/* An MPI may give one handle to all requests that are complete at once. Each after the first gets one of
 * its own, or a wait could not be told from another. */
static void make_unique(MPI_Request *handle) {
  MPI_Status status = {0};
  int is_complete = 0;
  PMPI_Test(handle, &is_complete, &status);
  if (is_complete && *handle == MPI_REQUEST_NULL) {
    void *kept = memcpy(allocated(malloc(sizeof status)), &status, sizeof status);
    PMPI_Grequest_start(give_status, free_status, cancel_nothing, kept, handle);
    PMPI_Grequest_complete(*handle);
  }
}

static void keep_request(struct request *request, MPI_Request *handle) {
  if (request_of(*handle) != NULL) {
    make_unique(handle);
    forget_request(*handle);
  }
  find_or_add(&requests, (uintptr_t)*handle)->bytes = (uintptr_t)request;
}

/* They are looked up before the call. Once MPI has freed a handle, another thread may get it. */
static void note_requests(struct call *call) {
  const struct arguments *given = &call->given;
  const MPI_Request *handles = given->request != NULL ? given->request : given->handles;
  int detail = kinds[call->function].detail;
  call->length = handles == NULL ? 0 : detail & (ALL | ANY | SOME) ? given->n : 1;
  call->listed = call->length <= ON_THE_STACK ? call->few : allocated(malloc(call->length * sizeof *call->listed));
  for (int i = 0; i < call->length; i++) {
    struct request *request = request_of(handles[i]);
    call->listed[i] = (struct listed){handles[i], request};
    if (request != NULL) {
      request->users++;
    }
  }
}

static void enter_start(struct call *call) {
  note_requests(call);
  for (int i = 0; i < call->length; i++) {
    struct request *request = call->listed[i].request;
    if (request == NULL || request->is_active || !request->is_persistent) {
      continue;
    }
    if (request->operations[0].event == COLLECTIVE) {
      log_round(request->operations);
      watch_collective(request, 1);
    } else {
      post_message(request->operations, 1);
    }
    activate(request);
  }
}

static void enter_cancel(struct call *call) {
  note_requests(call);
  struct request *request = call->length > 0 ? call->listed[0].request : NULL;
  for (int i = 0; request != NULL && request->is_active && i < request->count; i++) {
    add_flags(&request->operations[i], CANCELLING);
  }
}

static void enter_free(struct call *call) {
  note_requests(call);
  struct request *request = call->length > 0 ? call->listed[0].request : NULL;
  if (request != NULL && request->is_active) {
    /* Nobody will learn whether it was cancelled in time. */
    if (request->operations[0].flags & CANCELLING) {
      add_flags(request->operations, IN_DOUBT);
    }
    begin(FREE, 0);
    put_operations(request);
    put(0);
    commit();
  }
  if (request != NULL) {
    forget_request(call->listed[0].handle);
  }
}

/* It names those that no choice has named yet, and one that has been, so that a loop over many requests
 * does not make the log grow with their square. */
static tally log_choice(struct call *call, int flags) {
  int has_an_old_one = 0;
  begin_wait(call, CHOICE, flags);
  for (int i = 0; i < call->length; i++) {
    struct request *request = call->listed[i].request;
    if (request != NULL && request->is_active && (!request->is_in_a_choice || !has_an_old_one++)) {
      request->is_in_a_choice = 1;
      put_operations(request);
    }
  }
  return commit_wait();
}

static void enter_completion(struct call *call) {
  int detail = kinds[call->function].detail;
  int needs_statuses = 0;
  note_requests(call);
  for (int i = 0; i < call->length; i++) {
    needs_statuses |= needs_its_status(call->listed[i].request);
  }
  int has_many = detail & (ALL | SOME);
  if (needs_statuses && call->given.status == (has_many ? MPI_STATUSES_IGNORE : MPI_STATUS_IGNORE)) {
    call->own_statuses = has_many && call->length > ON_THE_STACK ? allocated(calloc(call->length, sizeof(MPI_Status))) : NULL;
    call->given.status = call->own_statuses != NULL ? call->own_statuses : call->few_statuses;
  }
  if (detail == ANY || detail == SOME) {
    call->wait = log_choice(call, 0);
  } else if (!(detail & POLLS)) {
    begin_wait(call, FOR_ALL, 0);
    for (int i = 0; i < call->length; i++) {
      put_operations(call->listed[i].request);
    }
    call->wait = commit_wait();
  }
}

/* How many requests the call says that it has completed. */
static int completions(const struct call *call) {
  int detail = kinds[call->function].detail;
  if (detail & SOME) {
    return *call->given.flag == MPI_UNDEFINED ? 0 : *call->given.flag;
  }
  return detail & POLLS && !*call->given.flag ? 0 : detail & ANY ? *call->given.place != MPI_UNDEFINED : call->length;
}

/* A call that has failed may have completed some requests. It has then taken their handles away. */
static void leave_completion(struct call *call, int has_failed, int is_a_loop) {
  const struct arguments *given = &call->given;
  int detail = kinds[call->function].detail;
  int is_a_choice = detail & (ANY | SOME);
  int count = has_failed ? call->length : completions(call);
  const int *places = is_a_choice && !has_failed ? given->place : NULL;
  if (count > 0 && detail & (ANY | SOME | POLLS)) {
    if (is_a_choice && is_a_loop) {
      log_choice(call, RETURNED);
    }
    begin_wait(call, has_failed || (detail & POLLS && !is_a_loop) ? POLLED : is_a_choice ? CHOSEN : FOR_ALL, RETURNED);
    for (int i = 0; i < count; i++) {
      if (!has_failed || (given->request != NULL && given->request[i] == MPI_REQUEST_NULL)) {
        put_operations(call->listed[places != NULL ? places[i] : i].request);
      }
    }
    commit_wait();
  }
  for (int i = 0; i < count; i++) {
    int place = places != NULL ? places[i] : i;
    struct listed *listed = &call->listed[place];
    int is_gone = given->request != NULL && given->request[place] == MPI_REQUEST_NULL;
    if (listed->request != NULL && listed->request->is_active && (is_gone || !has_failed || detail == ONE)) {
      static const MPI_Status unknown = {.MPI_SOURCE = -1};
      complete(call, listed->request, has_failed && is_a_choice ? &unknown : given->status + i);
    }
    if (listed->request != NULL && is_gone && request_of(listed->handle) == listed->request) {
      forget_request(listed->handle);
    }
  }
}

/* After a wait, a program may know from elsewhere that a request is complete, and count on it. */
static int is_new(const struct request *request) {
  const struct operation *operation = request->operations;
  return !request->is_polled && request->waits_before == wait_count &&
         (operation->event == COLLECTIVE ? operation->communicator->size > 1 || operation->communicator->is_inter
          : (operation->event == SEND || operation->event == RECEIVE) && operation->peer != MPI_PROC_NULL &&
                operation->mode != BUFFERED && !(operation->flags & CANCELLING) &&
                (operation->peer != operation->communicator->rank || operation->communicator->is_inter));
}

/* Whether a test may be told that nothing is complete. That holds once for each request. */
static int may_be_denied(struct call *call) {
  int has_a_new_one = 0;
  int has_another = 0;
  for (int i = 0; i < call->length; i++) {
    struct request *request = call->listed[i].request;
    if (request != NULL && request->is_active) {
      *(is_new(request) ? &has_a_new_one : &has_another) = 1;
      request->is_polled = 1;
    }
  }
  return has_a_new_one && (!has_another || kinds[call->function].detail & ALL);
}

static void deny(const struct call *call) {
  *call->given.flag = 0;
  if (kinds[call->function].detail & ANY) {
    *call->given.place = MPI_UNDEFINED;
  }
}
