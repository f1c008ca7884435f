/* Steers the receives and probes from any source, in a launch that prefers the lowest or the highest
 * source. It only delays calls, and only names a source whose message a probe has shown. So each order
 * that it makes is one that MPI could have made. */

/* MPI is not fair, but a program that is starved for good would never end. */
#define STEERED_AT_A_SITE 128
#define USUAL_PATIENCE 30.0

static int prefers_the_highest;

/* Set from the choice of a message until MPI has given it to its call. No other thread may take it. */
static _Atomic int has_chosen;
static __thread __attribute__((tls_model("initial-exec"))) int is_choosing;

/* The receives that were posted for any source, since no message had come. Their senders are held. */
static struct opening {
  struct opening *next;
  struct request *request;
  int bucket;
} *openings;

/* What a call is about to do. */
struct intent {
  MPI_Comm comm;
  const struct communicator *communicator;
  int takes_any, tag, from_the_top;
  /* Of a send that may be one of several for a wildcard; else 0. */
  tally addressee;
};

/* Before MPI_Init, so that no rank gets through that while another has no seat. */
static void learn_the_order(void) {
  const char *order = getenv("RANKSUM_ORDER");
  const char *milliseconds = getenv("RANKSUM_ORDER_PATIENCE");
  if (order != NULL && board == NULL) {
    prefers_the_highest = strcmp(order, "highest") == 0;
    patience = milliseconds != NULL ? atoll(milliseconds) * 1e6 : USUAL_PATIENCE * 1e9;
    take_a_seat();
    if (seat == NULL) {
      admit_to_chance();
    }
  }
}

static void name_the_seat(void) {
  if (seat != NULL) {
    seat->rank = world->rank;
    seat->ranks = world->size;
  }
}

static void leave_the_seat(void) {
  if (seat != NULL) {
    announce(GONE);
  }
}

static int bucket_of(const struct communicator *communicator, int receiver, int tag) {
  return mix(mix(communicator->key, receiver), tag) % BUCKETS;
}

static int has_a_message(const struct intent *intent, int source) {
  int is_there = 0;
  PMPI_Iprobe(source, intent->tag, intent->comm, &is_there, MPI_STATUS_IGNORE);
  return is_there;
}

static int source_in_place(const struct intent *intent, int place) {
  return intent->from_the_top ? intent->communicator->peers - 1 - place : place;
}

/* The best source that has a message, among the first few; else MPI_ANY_SOURCE. */
static int best_source(const struct intent *intent, int places) {
  for (int place = 0; intent->takes_any && place < places && place < intent->communicator->peers; place++) {
    if (has_a_message(intent, source_in_place(intent, place))) {
      return source_in_place(intent, place);
    }
  }
  return MPI_ANY_SOURCE;
}

static int is_outranked(void) {
  for (const struct seat *other = board->seats; seat->addressee != 0 && other < board->seats + seats_taken(); other++) {
    if (other->doing == HELD && other->addressee == seat->addressee &&
        (prefers_the_highest ? other->rank > seat->rank : other->rank < seat->rank)) {
      return 1;
    }
  }
  return 0;
}

/* Waits for a lull in which no better sender is held, and returns the best source in it. A message that
 * none could beat ends the wait too. This rank itself sends nothing meanwhile. */
static int hold(const struct intent *intent) {
  int unbeatable = source_in_place(intent, 0) == intent->communicator->rank && !intent->communicator->is_inter ? 2 : 1;
  struct vigil vigil = {0};
  seat->addressee = intent->addressee;
  seat->lull = board->lulls;
  announce(HELD);
  do {
    int source = best_source(intent, unbeatable);
    tally lull = seat->lull;
    if (source != MPI_ANY_SOURCE && intent->addressee == 0) {
      return source;
    }
    /* This lets MPI go on with the rank's other transfers. */
    has_a_message(intent, MPI_ANY_SOURCE);
    seat->polls++;
    if (sees_a_lull(&vigil)) {
      atomic_compare_exchange_strong(&board->lulls, &(tally){lull}, lull + 1);
    }
    if (board->lulls != lull) {
      source = best_source(intent, INT_MAX);
      int stays = is_outranked();
      pass_the_lull(board->lulls);
      if (!stays) {
        return source;
      }
      vigil.since = 0;
    }
  } while (!journal.has_threads && linger());
  return best_source(intent, INT_MAX);
}

static int only_polls(const struct call *call) {
  enum kind kind = kinds[call->function].kind;
  return call->given.flag != NULL && (kind == PROBES || (kind == COMPLETES && kinds[call->function].detail & POLLS));
}

/* A receive from any source need not take the message that a probe has just shown. So it prefers another.
 * This needs the lock. */
static struct intent intent_of(const struct call *call) {
  static int follows_a_probe;
  const struct arguments *given = &call->given;
  enum kind kind = kinds[call->function].kind;
  struct intent intent = {given->comm, .tag = MPI_ANY_TAG};
  if ((kind != SENDS && kind != RECEIVES && kind != EXCHANGES && kind != PROBES) || call->misuse != 0 ||
      (intent.communicator = communicator_of(given->comm)) == NULL) {
    return intent;
  }
  int tag = kind == EXCHANGES ? given->n2 : given->tag;
  int is_from_anyone = kind != SENDS && (kind == EXCHANGES ? given->n : given->peer) == MPI_ANY_SOURCE;
  if (kinds[call->function].is_persistent || journal.has_threads) {
    if (is_from_anyone) {
      admit_to_chance();
    }
    return intent;
  }
  if (is_from_anyone && (tag >= 0 || tag == MPI_ANY_TAG)) {
    intent.takes_any = 1;
    intent.tag = tag;
    intent.from_the_top = prefers_the_highest != (follows_a_probe && kind != PROBES);
  }
  if (kind != SENDS) {
    follows_a_probe = intent.takes_any && kind == PROBES && kinds[call->function].detail == PEEKING;
  }
  if ((kind == SENDS || kind == EXCHANGES) && given->peer != MPI_PROC_NULL &&
      (intent.takes_any || board->awaited[bucket_of(intent.communicator, given->peer, given->tag)] > 0 ||
       board->awaited[bucket_of(intent.communicator, given->peer, MPI_ANY_TAG)] > 0)) {
    intent.addressee = mix(intent.communicator->key, given->peer) | 1;
  }
  return intent;
}

static int is_still_steered(struct call *call) {
  static struct map visits;
  lock();
  int site = site_number(call);
  int is_steered = find_or_add(&visits, site)->count++ < STEERED_AT_A_SITE;
  unlock();
  return is_steered;
}

static void open_to_senders(const struct call *call, const struct intent *intent) {
  struct opening opening = {openings, call->posted, bucket_of(intent->communicator, intent->communicator->rank, intent->tag)};
  call->posted->users++;
  board->awaited[opening.bucket]++;
  openings = memcpy(allocated(malloc(sizeof opening)), &opening, sizeof opening);
}

static int choose_a_source(struct call *call) {
  enum kind kind = kinds[call->function].kind;
  lock();
  struct intent intent = intent_of(call);
  unlock();
  if (only_polls(call) && intent.takes_any && !has_a_message(&intent, MPI_ANY_SOURCE)) {
    /* A message that comes just now must not get past the choice. */
    return source_in_place(&intent, 0);
  }
  if ((!intent.takes_any && intent.addressee == 0) || !is_still_steered(call)) {
    return MPI_ANY_SOURCE;
  }
  if (intent.takes_any && kind != EXCHANGES && call->given.request == NULL && !only_polls(call)) {
    PMPI_Probe(MPI_ANY_SOURCE, intent.tag, intent.comm, MPI_STATUS_IGNORE);
  }
  int source = hold(&intent);
  announce(WAITING);
  lock();
  /* The send of an exchange may wait for another thread. */
  if (journal.has_threads || (is_threaded && kind == EXCHANGES)) {
    source = MPI_ANY_SOURCE;
  }
  if (source != MPI_ANY_SOURCE) {
    has_chosen = is_choosing = 1;
  } else if (intent.takes_any && call->posted != NULL) {
    open_to_senders(call, &intent);
  }
  unlock();
  return source;
}

/* Just before MPI gets a call. Returns the source that it is to have, or MPI_ANY_SOURCE for no change. */
static __attribute__((noinline)) int steer(struct call *call) {
  int error = errno;
  while (has_chosen) {
    usleep(100);
  }
  if (!only_polls(call) && seat->doing != GONE) {
    announce(WAITING);
  }
  whereabouts = IN_THIS_LIBRARY;
  int source = choose_a_source(call);
  whereabouts = IN_MPI;
  errno = error;
  return source;
}

/* When MPI has returned from it. It needs the lock. */
static void stop_steering(const struct call *call, int result) {
  if (is_choosing) {
    has_chosen = is_choosing = 0;
  }
  for (struct opening **link = &openings, *one; (one = *link) != NULL;) {
    if (one->request->is_active && one->request->users > 1) {
      link = &one->next;
    } else {
      *link = one->next;
      board->awaited[one->bucket]--;
      free_request(one->request);
      free(one);
    }
  }
  if (result == MPI_SUCCESS && only_polls(call) &&
      (kinds[call->function].kind == PROBES ? !*call->given.flag : completions(call) == 0)) {
    seat->polls++;
    seat->doing = POLLING;
  } else {
    announce(WORKING);
  }
}
