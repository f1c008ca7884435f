/* What a rank has sent, received and entered, and what it has still open. Ranks are numbered as their
 * communicator numbers them, so nothing has to be translated. All of it is under the watch's lock. */

/* A party is a rank, with a bit for the group of an intercommunicator. */
#define SECOND_GROUP (1 << 23)
#define ANYONE (2 * SECOND_GROUP - 1)
#define ANY_TAG (-1)

/* So that memory is bounded, messages are counted in classes. A shared class can only hide a deadlock. */
#define CONTEXT_CLASSES 61
#define TAG_CLASSES 127
#define RECENT_COLLECTIVES 8
#define RECENTLY_FREED 16

/* What a message is taken to have whose size the instrument does not tell. */
#define UNKNOWN_BYTES (1 << 20)

/* A communicator or a window. Each member works out the same id from how it was made. */
struct context {
  tally id;
  const char *maker;
  int own, size, partners;
  /* The bit of the parties that it talks to. */
  int far_group;
  int is_inter;
  tally children;
  tally entered;
  /* The function and the root of the last collectives, by their number. */
  tally manners[RECENT_COLLECTIVES];
};

struct operation {
  enum role role;
  const char *name;
  const char *maker;
  tally context;
  int own, peer, tag, far_group;
  /* A send's number in its class, a receive's among all receives, or a collective's in its context. */
  tally number;
  tally manner;
  tally bytes;
  char needs_its_partners;
  /* It may end, or take long, with no help from another rank. */
  char is_free;
  char runs_the_programs_code;
  char is_persistent, is_active;
};

/* Set for good once the counts may be incomplete. */
static int is_unprovable;

/* Whether several threads may be in MPI at once. */
static int has_many_callers;

/* By class. An entry's bytes are the sum of its messages' signatures. */
static struct map sent_messages, received_messages;
static tally receives_posted;

/* By handle. An entry's bytes point to its context or its operation. */
static struct map communicators, windows, open_operations;
static struct context freed_contexts[RECENTLY_FREED];

/* The open receives whose status has to be read: those with a wildcard, and those that were cancelled. */
static int vague_receives;

static tally class_of(tally context, int from, int to, int tag) {
  tally tag_class = tag == ANY_TAG ? TAG_CLASSES : (unsigned)tag % TAG_CLASSES;
  return (context % CONTEXT_CLASSES) << 55 | (tally)to << 31 | (tally)from << 7 | tag_class;
}

/* The class of the receives that take a message of this one with a wildcard: 1 for the source, 2 for the tag. */
static tally widened(tally class, int wildcards) {
  return class | (wildcards & 1 ? (tally)ANYONE << 7 : 0) | (wildcards & 2 ? TAG_CLASSES : 0);
}

static tally count_message(struct map *messages, tally context, int from, int to, int tag) {
  struct entry *class = find_or_add(messages, class_of(context, from, to, tag));
  class->bytes += mixed(context, tag);
  return ++class->count;
}

static void *kept_in(const struct map *map, tally handle) {
  struct entry *entry = find(map, handle);
  return entry != NULL ? (void *)(uintptr_t)entry->bytes : NULL;
}

static void forget(struct map *map, tally handle) {
  struct entry *entry = find(map, handle);
  if (entry != NULL) {
    free((void *)(uintptr_t)entry->bytes);
    drop(map, entry);
  }
}

static void keep(struct map *map, tally handle, const void *value, size_t size) {
  struct entry *entry = find_or_add(map, handle);
  free((void *)(uintptr_t)entry->bytes);
  entry->bytes = (uintptr_t)memcpy(allocated(malloc(size)), value, size);
}

/* The other members may still wait in a collective that this one has left out. */
static void forget_context(struct map *map, tally handle) {
  static unsigned next;
  const struct context *context = kept_in(map, handle);
  if (context != NULL) {
    freed_contexts[next++ % RECENTLY_FREED] = *context;
    forget(map, handle);
  }
}

/* A hash of the world ranks of a group's first members. Frees the group. */
static tally hash_of_members(MPI_Group group, int most) {
  MPI_Group everyone;
  int size;
  tally hash = 0;
  PMPI_Comm_group(MPI_COMM_WORLD, &everyone);
  PMPI_Group_size(group, &size);
  for (int rank = 0, in_the_world; rank < size && rank < most; rank++) {
    PMPI_Group_translate_ranks(group, 1, &rank, everyone, &in_the_world);
    hash = mixed(hash, in_the_world);
  }
  PMPI_Group_free(&everyone);
  PMPI_Group_free(&group);
  return hash;
}

/* The communicators of one split share their origin, and differ in their first member. One without an
 * origin is known by all its members, and by how many such they have made. */
static void add_communicator(MPI_Comm comm, const char *maker, tally origin) {
  static struct map made;
  struct context context = {.maker = maker};
  MPI_Group group;
  int most = origin != 0 ? 1 : INT_MAX;
  PMPI_Comm_rank(comm, &context.own);
  PMPI_Comm_size(comm, &context.size);
  PMPI_Comm_test_inter(comm, &context.is_inter);
  PMPI_Comm_group(comm, &group);
  tally members = hash_of_members(group, most);
  context.partners = context.size;
  if (context.is_inter) {
    PMPI_Comm_remote_size(comm, &context.partners);
    PMPI_Comm_remote_group(comm, &group);
    tally others = hash_of_members(group, most);
    context.far_group = members < others ? SECOND_GROUP : 0;
    context.own |= SECOND_GROUP - context.far_group;
    context.size += context.partners;
    members += others;
  }
  is_unprovable |= origin == 0 && has_many_callers;
  context.id = mixed(members, origin != 0 ? origin : ++find_or_add(&made, members)->count);
  keep(&communicators, (uintptr_t)comm, &context, sizeof context);
}

/* For a window, and for a duplicate that cannot be asked anything yet. */
static void add_likeness(struct map *map, tally handle, struct context parent, const char *maker, tally origin) {
  parent.id = origin;
  parent.maker = maker;
  parent.children = parent.entered = 0;
  keep(map, handle, &parent, sizeof parent);
}

/* One with a partner that does not exist ends at once, and has the role OTHER. */
static struct operation message(enum role role, const struct watch_meaning *meaning, const struct context *context, int peer,
                                int tag) {
  int is_anyone = role != SENDS && peer == MPI_ANY_SOURCE;
  int is_any_tag = role != SENDS && tag == MPI_ANY_TAG;
  int is_valid = (is_anyone || (peer >= 0 && peer < context->partners)) && (is_any_tag || tag >= 0);
  return (struct operation){.role = is_valid ? role : OTHER,
                            .name = meaning->name,
                            .maker = context->maker,
                            .context = context->id,
                            .own = context->own,
                            .peer = is_anyone ? ANYONE : peer | context->far_group,
                            .tag = is_any_tag ? ANY_TAG : tag,
                            .far_group = context->far_group,
                            .needs_its_partners = meaning->needs_its_partners,
                            .is_free = meaning->is_buffered || meaning->polls,
                            .is_persistent = meaning->is_persistent};
}

static int is_built_in(MPI_Op op) {
  return op == MPI_SUM || op == MPI_MAX || op == MPI_MIN || op == MPI_PROD || op == MPI_LAND || op == MPI_LOR ||
         op == MPI_LXOR || op == MPI_BAND || op == MPI_BOR || op == MPI_BXOR || op == MPI_MAXLOC || op == MPI_MINLOC;
}

static struct operation collective(const struct watch_meaning *meaning, struct context *context,
                                   const struct watch_arguments *arguments) {
  int is_root = meaning->root_needs_all && arguments->root == context->own;
  tally manner = mixed(meaning->hash, context->is_inter ? 0 : arguments->root);
  context->manners[++context->entered % RECENT_COLLECTIVES] = manner;
  return (struct operation){.role = JOINS,
                            .name = meaning->name,
                            .maker = context->maker,
                            .context = context->id,
                            .number = context->entered,
                            .manner = manner,
                            .needs_its_partners = !context->is_inter && (meaning->needs_its_partners || is_root),
                            .runs_the_programs_code = arguments->op != NULL && !is_built_in(*arguments->op),
                            .is_active = 1};
}

static int is_vague(const struct operation *one) {
  return one->role == RECEIVES && (one->peer == ANYONE || one->tag == ANY_TAG || one->is_free);
}

static void post(struct operation *one) {
  one->is_active = 1;
  vague_receives += is_vague(one);
  one->number =
      one->role == SENDS ? count_message(&sent_messages, one->context, one->own, one->peer, one->tag) : ++receives_posted;
}

/* The status is only read for a vague receive. Without one, it is not known what that took. */
static void conclude(struct operation *one, const MPI_Status *status) {
  int is_cancelled = 0;
  if (one->is_active && is_vague(one)) {
    vague_receives--;
    is_unprovable |= status == NULL;
    if (status != NULL && PMPI_Test_cancelled(status, &is_cancelled) == MPI_SUCCESS && !is_cancelled) {
      count_message(&received_messages, one->context, status->MPI_SOURCE | one->far_group, one->own, status->MPI_TAG);
    }
    one->is_free = 0;
  } else if (one->is_active && one->role == RECEIVES) {
    count_message(&received_messages, one->context, one->peer, one->own, one->tag);
  }
  one->is_active = 0;
}

static struct operation *operation_of(MPI_Request request) {
  return kept_in(&open_operations, (uintptr_t)request);
}

/* An MPI may give one handle to all sends that are complete at once. */
static void add_request(MPI_Request request, struct operation one) {
  const struct operation *former = operation_of(request);
  if (former != NULL) {
    is_unprovable |= former->role == RECEIVES || one.role == RECEIVES;
    one.is_free |= one.role != RECEIVES;
  }
  keep(&open_operations, (uintptr_t)request, &one, sizeof one);
}

static void cancel(struct operation *one) {
  if (one != NULL && one->is_active && one->role == RECEIVES) {
    vague_receives += !is_vague(one);
    one->is_free = 1;
  } else if (one != NULL) {
    is_unprovable = 1;
  }
}
