/* Proves a deadlock from the states that all ranks of a job had at one time. A rank is stuck if it waits
 * for something that nothing posted so far can give it. If every rank is stuck or has finished, none
 * will post anything more. Whatever is not known to be stuck is taken to go on. */

/* In turns, which are looks at which the waiting threads had been given the processor, or were asleep. */
#define SHORT_PATIENCE 3
#define LONG_PATIENCE 20
#define BYTES_A_TURN (256 << 10)
#define NEVER INT_MAX

/* One rank's state. Its lists follow it in a file, in this order. */
struct state {
  tally progress;
  /* The last question that it had seen when it was taken. */
  int answer;
  int turns;
  int is_finished, has_exited;
  int sent, received, contexts, operations, waits;
};

/* A thread in MPI waits for a run of the operations. Those after all runs are open, and nobody waits for them. */
struct wait {
  int count;
  int ends_with_any;
};

struct lists {
  struct entry *sent, *received;
  struct context *contexts;
  struct operation *operations;
  struct wait *waits;
  char *end;
};

static struct lists lists_of(struct state *state) {
  struct lists lists;
  lists.sent = (struct entry *)(state + 1);
  lists.received = lists.sent + state->sent;
  lists.contexts = (struct context *)(lists.received + state->received);
  lists.operations = (struct operation *)(lists.contexts + state->contexts);
  lists.waits = (struct wait *)(lists.operations + state->operations);
  lists.end = (char *)(lists.waits + state->waits);
  return lists;
}

/* The whole job. */
struct totals_of_a_job {
  /* By class, the messages that are sent and not yet received; and the same under each wildcard. */
  struct map under_way, under_wildcards;
  /* By class, the receives that are open. */
  struct map receives;
  /* By context: its size as the peer, the fewest collectives that a member has entered as the count, the most as the bytes. */
  struct map contexts;
  /* The members that have entered a collective of some number; and in some manner; and that wait in a manner now. */
  struct map entries, manners, waiting;
};

static tally count_in(const struct map *map, tally key) {
  const struct entry *entry = find(map, key);
  return entry != NULL ? entry->count : 0;
}

static void add_messages(struct map *sum, const struct entry *classes, int count, tally sign) {
  for (int i = 0; i < count; i++) {
    struct entry *class = find_or_add(sum, classes[i].key);
    class->count += sign * classes[i].count;
    class->bytes += sign * classes[i].bytes;
  }
}

static void add_context(struct totals_of_a_job *job, const struct context *context) {
  struct entry *all = find_or_add(&job->contexts, context->id);
  all->count = all->peer == 0 || context->entered < all->count ? context->entered : all->count;
  all->bytes = context->entered > all->bytes ? context->entered : all->bytes;
  all->peer = context->size;
  for (tally number = context->entered; number > 0 && number + RECENT_COLLECTIVES > context->entered; number--) {
    find_or_add(&job->entries, mixed(context->id, number))->count++;
    find_or_add(&job->manners, mixed(mixed(context->id, number), context->manners[number % RECENT_COLLECTIVES]))->count++;
  }
}

static void add_state(struct totals_of_a_job *job, struct state *state) {
  struct lists lists = lists_of(state);
  add_messages(&job->under_way, lists.sent, state->sent, 1);
  add_messages(&job->under_way, lists.received, state->received, -1);
  for (int i = 0; i < state->contexts; i++) {
    add_context(job, &lists.contexts[i]);
  }
  for (const struct operation *one = lists.operations; one < lists.operations + state->operations; one++) {
    if (one->role == RECEIVES) {
      find_or_add(&job->receives, class_of(one->context, one->peer, one->own, one->tag))->count++;
    } else if (one->role == JOINS) {
      find_or_add(&job->waiting, mixed(one->context, one->manner))->count++;
    }
  }
}

/* At least as many as the messages that a receive could take. */
static tally messages_for(const struct totals_of_a_job *job, const struct operation *receive) {
  tally key = class_of(receive->context, receive->peer, receive->own, receive->tag);
  const struct entry *class = find(&job->under_wildcards, key);
  int is_another = class != NULL && receive->tag != ANY_TAG && class->count == 1 &&
                   class->bytes != mixed(receive->context, receive->tag);
  return class == NULL || is_another ? 0 : class->count;
}

/* Receives of one kind are matched in the order in which they were posted. */
static int gets_no_message(const struct totals_of_a_job *job, struct state *state, const struct operation *receive) {
  const struct operation *all = lists_of(state).operations;
  tally earlier = 0;
  for (const struct operation *one = all; one < all + state->operations && !has_many_callers; one++) {
    earlier += one->role == RECEIVES && !one->is_free && one->number < receive->number &&
               one->context == receive->context && one->peer == receive->peer && one->tag == receive->tag;
  }
  return messages_for(job, receive) <= earlier;
}

static int gets_no_receive(const struct totals_of_a_job *job, struct state *state, const struct operation *send) {
  tally key = class_of(send->context, send->own, send->peer, send->tag);
  const struct entry *class = find(&job->under_way, key);
  const struct entry *own = lists_of(state).sent;
  while (own->key != key) {
    own++;
  }
  /* The later messages are under way too, and each open receive may have taken one of the others. */
  tally explained = own->count - send->number;
  for (int wildcards = 0; wildcards < 4; wildcards++) {
    explained += count_in(&job->receives, widened(key, wildcards));
  }
  return class->count > explained && class->bytes == class->count * mixed(send->context, send->tag);
}

/* A program that leaves out an empty collective on some ranks numbers the later ones differently, and runs. */
static int lacks_a_member(const struct totals_of_a_job *job, const struct operation *one) {
  const struct entry *context = find(&job->contexts, one->context);
  tally key = mixed(one->context, one->number);
  return context != NULL && count_in(&job->waiting, mixed(one->context, one->manner)) < (tally)context->peer &&
         (context->count < one->number || count_in(&job->entries, key) > count_in(&job->manners, mixed(key, one->manner)));
}

static int is_unmatched(const struct totals_of_a_job *job, struct state *state, const struct operation *one) {
  return !one->is_free && (one->role == RECEIVES || one->role == PROBES ? gets_no_message(job, state, one)
                           : one->role == SENDS                         ? gets_no_receive(job, state, one)
                           : one->role == JOINS                         ? lacks_a_member(job, one)
                                                                        : 0);
}

/* The MPI may buffer a send, and let a rank out of a collective early. So such a wait has to outlast all
 * else that the rank may be busy with. */
static int patience_beside_transfers(const struct totals_of_a_job *job, struct state *state) {
  const struct operation *all = lists_of(state).operations;
  tally bytes = 0;
  for (const struct operation *one = all; one < all + state->operations; one++) {
    if (!is_unmatched(job, state, one)) {
      if (one->role == UNKNOWN || one->runs_the_programs_code) {
        return NEVER;
      }
      bytes += one->bytes;
    }
  }
  return bytes / BYTES_A_TURN < NEVER / 2 ? SHORT_PATIENCE + (int)(bytes / BYTES_A_TURN) : NEVER;
}

/* After how many turns an operation is known to be stuck. */
static int patience_with(const struct totals_of_a_job *job, struct state *state, const struct operation *one,
                         int beside_transfers) {
  if (!is_unmatched(job, state, one)) {
    return NEVER;
  }
  if (one->role == RECEIVES || one->role == PROBES || one->needs_its_partners) {
    return SHORT_PATIENCE;
  }
  int has_company = one->role == JOINS &&
                    (count_in(&job->manners, mixed(mixed(one->context, one->number), one->manner)) > 1 ||
                     find(&job->contexts, one->context)->bytes >= one->number + RECENT_COLLECTIVES);
  return !has_company ? beside_transfers
         : one->runs_the_programs_code ? NEVER
         : beside_transfers > LONG_PATIENCE ? beside_transfers : LONG_PATIENCE;
}

static int patience_with_rank(const struct totals_of_a_job *job, struct state *state) {
  struct lists lists = lists_of(state);
  const struct operation *one = lists.operations;
  int beside_transfers = patience_beside_transfers(job, state);
  int longest = 0;
  for (const struct wait *wait = lists.waits; wait < lists.waits + state->waits; wait++) {
    int patience = wait->ends_with_any && wait->count > 0 ? 0 : NEVER;
    for (int i = 0; i < wait->count; i++) {
      int own = patience_with(job, state, one++, beside_transfers);
      patience = (wait->ends_with_any ? own > patience : own < patience) ? own : patience;
    }
    longest = patience > longest ? patience : longest;
  }
  return longest;
}

enum outlook { GOES_ON, TOO_EARLY, DEADLOCKED };

static enum outlook outlook_of(struct state **states, int ranks) {
  struct totals_of_a_job job = {0};
  for (int rank = 0; rank < ranks; rank++) {
    add_state(&job, states[rank]);
  }
  for (size_t i = 0; i < job.under_way.capacity; i++) {
    for (int wildcards = 0; wildcards < 4 && job.under_way.entries[i].count != 0; wildcards++) {
      struct entry class = job.under_way.entries[i];
      class.key = widened(class.key, wildcards);
      add_messages(&job.under_wildcards, &class, 1, 1);
    }
  }
  enum outlook outlook = DEADLOCKED;
  int anyone_waits = 0;
  for (int rank = 0; rank < ranks && outlook != GOES_ON; rank++) {
    struct state *state = states[rank];
    /* A rank that has finished still takes the messages that need no receive. */
    int patience = state->has_exited ? 0 : state->is_finished ? SHORT_PATIENCE : patience_with_rank(&job, state);
    anyone_waits |= !state->has_exited && !state->is_finished;
    outlook = patience == NEVER ? GOES_ON : state->turns < patience ? TOO_EARLY : outlook;
  }
  struct map *maps[] = {&job.under_way, &job.under_wildcards, &job.receives, &job.contexts,
                        &job.entries,   &job.manners,         &job.waiting};
  for (size_t i = 0; i < sizeof maps / sizeof *maps; i++) {
    free(maps[i]->entries);
  }
  return anyone_waits ? outlook : GOES_ON;
}
