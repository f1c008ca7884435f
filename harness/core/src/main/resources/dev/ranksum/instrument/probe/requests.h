/* Requests that are open, and the bytes that they have in flight. */

#define ON_THE_STACK 64

/* An MPI may give one handle to all requests that are complete at once, so an entry has a count. */
static struct map ordinary;

/* An entry's count is 1 while its request is active. */
static struct map persistent;

static tally open_requests;
static tally in_flight;
static tally peak_in_flight;

static tally key_of(MPI_Request request) {
  return (uintptr_t)request;
}

static void take_off(tally bytes) {
  open_requests++;
  in_flight += bytes;
  if (in_flight > peak_in_flight) {
    peak_in_flight = in_flight;
  }
}

static void land(tally bytes) {
  open_requests--;
  in_flight -= bytes;
}

static void opened(MPI_Request request, tally bytes) {
  if (request != MPI_REQUEST_NULL) {
    struct entry *entry = find_or_add(&ordinary, key_of(request));
    entry->count++;
    entry->bytes += bytes;
    take_off(bytes);
  }
}

static void prepared(MPI_Request request, tally bytes, int peer) {
  struct entry *entry = find_or_add(&persistent, key_of(request));
  entry->bytes = bytes;
  entry->peer = peer;
}

static void started(struct call *call, int count, const MPI_Request *requests) {
  for (int i = 0; i < count; i++) {
    struct entry *entry = find(&persistent, key_of(requests[i]));
    if (entry != NULL) {
      entry->count = 1;
      call->bytes += entry->bytes;
      sent_to(entry->peer, entry->bytes);
      take_off(entry->bytes);
    }
  }
}

static void finished(MPI_Request before, MPI_Request after) {
  struct entry *entry = after == MPI_REQUEST_NULL ? find(&ordinary, key_of(before)) : NULL;
  if (entry != NULL) {
    tally share = entry->bytes / entry->count;
    entry->bytes -= share;
    land(share);
    if (--entry->count == 0) {
      drop(&ordinary, entry);
    }
  } else if ((entry = find(&persistent, key_of(before))) != NULL) {
    if (entry->count > 0) {
      land(entry->bytes);
    }
    entry->count = 0;
    if (after == MPI_REQUEST_NULL) {
      drop(&persistent, entry);
    }
  }
}

/* The handles as they were before a call that overwrites them. */
struct handles {
  MPI_Request *all;
  MPI_Request few[ON_THE_STACK];
};

static void remember(struct handles *handles, int count, const MPI_Request *requests) {
  handles->all = count <= ON_THE_STACK ? handles->few : allocated(malloc(count * sizeof *requests));
  if (count > 0 && requests != NULL) {
    memcpy(handles->all, requests, count * sizeof *requests);
  }
}

static void completed(const struct handles *handles, const MPI_Request *requests, int count,
                      const int *places) {
  for (int i = 0; i < count; i++) {
    int place = places == NULL ? i : places[i];
    finished(handles->all[place], requests[place]);
  }
}

static void release(struct handles *handles) {
  if (handles->all != handles->few) {
    free(handles->all);
  }
}

#define OPENED opened(*request, call.bytes)
#define POSTED_BYTES (peer == MPI_PROC_NULL ? 0 : size_of(count, type))
/* A persistent request is a handle that needs a free. The change is that of the call's wrapper. */
#define PREPARED(bytes, peer) change = ((struct change){REQUEST, request, .is_the_programs = 1}); prepared(*request, bytes, peer)
#define PREPARED_SEND PREPARED(POSTED_BYTES, world_rank(peer, comm))
#define PREPARED_RECEIVE PREPARED(POSTED_BYTES, NO_PEER)
#define PREPARED_PARTS(receiver) \
  PREPARED(peer == MPI_PROC_NULL ? 0 : size_of(n * large, type), receiver)
#define PLANNED PREPARED(call.bytes, NO_PEER); call.bytes = 0
