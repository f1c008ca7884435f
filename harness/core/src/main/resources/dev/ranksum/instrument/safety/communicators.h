/* The communicators whose members are all in this job. Each member gives one the same key, without
 * asking the others. */

struct communicator {
  struct attribute attribute;
  tally number;
  tally key;
  int rank;
  int size;
  /* The ranks that a message can go to: those of the other group, or the members. */
  int peers;
  int is_inter;
  tally collectives;
};

static int communicator_key = MPI_KEYVAL_INVALID;
static MPI_Group everyone;
static struct communicator *world;

static void destroy_communicator(void *communicator) {
  log_number(FORGOTTEN, ((struct communicator *)communicator)->number);
  free(communicator);
}

static int forget_communicator(MPI_Comm handle, int key, void *communicator, void *extra) {
  return delete_later(communicator);
}

static int is_no_communicator(MPI_Comm handle) {
  return handle == MPI_COMM_NULL || handle == 0;
}

/* NULL for one that is not followed. */
static struct communicator *communicator_of(MPI_Comm handle) {
  struct communicator *found = NULL;
  int is_known = 0;
  if (handle == MPI_COMM_WORLD) {
    return world;
  }
  if (!is_no_communicator(handle)) {
    PMPI_Comm_get_attr(handle, communicator_key, &found, &is_known);
  }
  return is_known ? found : NULL;
}

/* Puts a group's ranks in the job, and frees it. Returns their hash, or 0 if one is of another job. */
static tally put_group(MPI_Group group, int *size) {
  PMPI_Group_size(group, size);
  int *ranks = allocated(calloc(2 * *size, sizeof *ranks));
  for (int i = 0; i < *size; i++) {
    ranks[i] = i;
  }
  PMPI_Group_translate_ranks(group, *size, ranks, everyone, ranks + *size);
  PMPI_Group_free(&group);
  tally hash = 1;
  put(*size);
  for (int i = *size; i < 2 * *size && hash != 0; i++) {
    put(ranks[i]);
    hash = ranks[i] == MPI_UNDEFINED ? 0 : mix(hash, ranks[i] + 2) | 1;
  }
  free(ranks);
  return hash;
}

/* The origin tells it from others with the same members. Those of one origin are told apart by their
 * order, unless the origin is unique. */
static struct communicator *follow_communicator(MPI_Comm handle, tally origin, int is_unique) {
  static tally followed;
  static struct map made;
  struct communicator new = {{.users = 1, .destroy = destroy_communicator}};
  MPI_Group group;
  if (is_no_communicator(handle)) {
    return NULL;
  }
  PMPI_Comm_rank(handle, &new.rank);
  PMPI_Comm_test_inter(handle, &new.is_inter);
  PMPI_Comm_group(handle, &group);
  begin(COMMUNICATOR, new.is_inter);
  tally own = put_group(group, &new.size);
  tally other = own;
  new.peers = new.size;
  if (new.is_inter) {
    PMPI_Comm_remote_group(handle, &group);
    other = put_group(group, &new.peers);
  }
  if (own == 0 || other == 0) {
    return NULL;
  }
  new.key = mix(mix(origin, own < other ? own : other), own < other ? other : own);
  if (!is_unique) {
    new.key = mix(new.key, ++find_or_add(&made, new.key)->count);
  }
  new.number = followed++;
  put(new.key);
  commit();
  struct communicator *kept = memcpy(allocated(malloc(sizeof new)), &new, sizeof new);
  PMPI_Comm_set_attr(handle, communicator_key, kept);
  return kept;
}
