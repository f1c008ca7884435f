/* Of the answers that MPI may give, chooses one that does not depend on timing. Each choice is bounded, so a
 * program that needs another answer gets it. */

#define SECOND_OF_TIME 1000000000ULL

/* A site insists after so many denials in one streak, or so many of one request with work between them. */
#define MOST_DENIALS_IN_A_ROW 4096
#define MOST_DENIALS 256

/* It also does after so many instructions, or if it has slept. No instruction takes as long as is allowed for it. */
#define MOST_WORK 200000000
#define MOST_SLEEP (2 * SECOND_OF_TIME)
#define NANOSECONDS_OF_AN_INSTRUCTION 1000

/* How long a complete request is kept back for the sake of one before it. */
#define PATIENCE (3 * SECOND_OF_TIME)

static PER_THREAD struct {
  enum { NONE, UNDER_WAY, A_LOOP } state;
} trial;

#define continues_the_trial(call) 0

static struct request *active_request(const struct call *call, int place) {
  struct request *request = call->listed[place].request;
  return request != NULL && request->is_active ? request : NULL;
}

static int is_from_any_source(const struct request *request) {
  return request->operations[0].event == RECEIVE && request->operations[0].peer == MPI_ANY_SOURCE;
}

/* Notes one more denial, and returns whether that would be too many. */
static int has_had_enough(struct answers *answers, struct poll poll) {
  tally clock = host.read_clock(), time = nanoseconds(CLOCK_MONOTONIC);
  if (answers->denials == 0) {
    answers->clock = clock;
    answers->time = time;
  }
  answers->site = poll.site;
  answers->denials += answers->denials == 0 || in_the_streak(poll) == NULL;
  tally work = clock - answers->clock;
  return answers->denials > MOST_DENIALS || work > MOST_WORK ||
         time - answers->time > MOST_SLEEP + work * NANOSECONDS_OF_AN_INSTRUCTION;
}

/* Only a poll that finds nothing shows what its site does. So a new request is said not to be complete until
 * the program waits for it, or insists. One that chooses its work by the answer is only denied to learn that. */
static void consider_a_trial(struct call *call) {
  struct poll poll = poll_of(call);
  int chooses = kinds[call->function].detail & (ANY | SOME);
  for (int i = 0; i < call->length; i++) {
    struct request *request = active_request(call, i);
    if (request != NULL) {
      request->answers.was_new = is_new(request);
      chooses |= is_from_any_source(request);
    }
  }
  trial.state = NONE;
  if (!may_be_denied(call) || habits_of(poll.site) & (chooses ? INSISTS | GOES_ON : INSISTS) || !host.permits_a_denial()) {
    return;
  }
  int insists = ++streak.denials > MOST_DENIALS_IN_A_ROW;
  for (int i = 0; i < call->length; i++) {
    struct request *request = active_request(call, i);
    insists |= request != NULL && request->answers.was_new && has_had_enough(&request->answers, poll);
  }
  learn(poll.site, insists ? INSISTS : 0);
  trial.state = insists ? NONE : UNDER_WAY;
}

/* A denial tells the program nothing, so its requests stay new. */
static int denies(struct call *call) {
  if (trial.state != UNDER_WAY) {
    return 0;
  }
  for (int i = 0; i < call->length; i++) {
    struct request *request = active_request(call, i);
    if (request != NULL && request->answers.was_new) {
      request->is_polled = 0;
    }
  }
  deny(call);
  find_nothing(call, 0);
  return 1;
}

/* Whether the call waits for one of several named messages, and the program adds none until it has had all. */
static int drains_a_list(struct call *call, tally site) {
  int active = 0, offered = 0;
  int drains = call->given.request != NULL &&
               (!is_a_poll(call) || (habits_of(site) & (INSISTS | SPINS | ROTATES | GOES_ON)) == (INSISTS | SPINS));
  for (int i = 0; i < call->length; i++) {
    struct request *request = active_request(call, i);
    if (request != NULL) {
      active++;
      offered += request->answers.was_offered;
      request->answers.was_offered = 1;
      drains &= !is_from_any_source(request);
    }
    drains &= call->listed[i].request != NULL || call->listed[i].handle == MPI_REQUEST_NULL;
  }
  if (active > 0 && (!drains || (offered > 0 && offered < active) || (active > 1 && !host.permits_a_denial()))) {
    learn(site, IS_UNSTEERED);
  }
  return active > 1 && !(habits_of(site) & IS_UNSTEERED);
}

/* The place of the first request that is complete or has failed, or -1. */
static int first_complete(const struct call *call) {
  for (int i = 0; i < call->length; i++) {
    int is_complete = 0;
    if (active_request(call, i) != NULL &&
        (PMPI_Request_get_status(call->listed[i].handle, &is_complete, MPI_STATUS_IGNORE) != MPI_SUCCESS || is_complete)) {
      return i;
    }
  }
  return -1;
}

/* The place of the first active request, unless that may only come after the program has had another. */
static int next_in_order(const struct call *call, tally site, int is_impatient) {
  int first = 0;
  while (active_request(call, first) == NULL) {
    first++;
  }
  tally *since = &active_request(call, first)->answers.passed_over_at;
  for (int complete; (complete = first_complete(call)) != first; sched_yield()) {
    if (complete >= 0) {
      tally now = nanoseconds(CLOCK_MONOTONIC);
      *since = *since != 0 ? *since : now;
      if (is_impatient || now - *since > PATIENCE) {
        lock();
        learn(site, IS_IMPATIENT);
        unlock();
        return complete;
      }
    }
    if (is_a_poll(call)) {
      break;
    }
  }
  return first;
}

/* The work on a list's last message cannot be told from what follows the loop. So MPI_Waitany and its kin give one
 * request at a time, in the order of the list, and the model sorts them. Returns how much of the list MPI is
 * to see, or MPI_ANY_SOURCE for all. */
static int steer(struct call *call) {
  if (kinds[call->function].kind != COMPLETES || !(kinds[call->function].detail & (ANY | SOME))) {
    return MPI_ANY_SOURCE;
  }
  int error = errno;
  whereabouts = IN_THIS_LIBRARY;
  lock();
  tally site = site_of(call->function, call->frame)->key;
  int drains = drains_a_list(call, site);
  int is_impatient = habits_of(site) & IS_IMPATIENT;
  unlock();
  int length = drains ? next_in_order(call, site, is_impatient) + 1 : MPI_ANY_SOURCE;
  whereabouts = IN_MPI;
  errno = error;
  return length;
}
