/* Messages by size, and by their receiver's rank in the whole job. */

#define NO_PEER (-1)
#define SIZE_CLASSES 5
#define REMEMBERED 32

static const tally message_bounds[SIZE_CLASSES - 1] = {256, 4 << 10, 64 << 10, 1 << 20};
static tally message_sizes[SIZE_CLASSES];
static struct map peers;
static MPI_Group world;

/* Translating a rank is slow, so each communicator and window carries a few as an attribute. */
struct translations {
  int rank_plus_one[REMEMBERED];
  int world[REMEMBERED];
};

static int comm_key = MPI_KEYVAL_INVALID;
static int win_key = MPI_KEYVAL_INVALID;

static int forget_comm(MPI_Comm comm, int key, void *translations, void *extra) {
  free(translations);
  return MPI_SUCCESS;
}

static int forget_win(MPI_Win win, int key, void *translations, void *extra) {
  free(translations);
  return MPI_SUCCESS;
}

static void start_peers(MPI_Group everyone) {
  world = everyone;
  PMPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, forget_comm, &comm_key, NULL);
  PMPI_Win_create_keyval(MPI_WIN_NULL_COPY_FN, forget_win, &win_key, NULL);
}

static int is_known(const struct translations *known, int rank) {
  return known->rank_plus_one[rank % REMEMBERED] == rank + 1;
}

/* Frees the group. A spawned process has no rank in this world. */
static void translate(struct translations *known, int rank, MPI_Group group) {
  int found;
  PMPI_Group_translate_ranks(group, 1, &rank, world, &found);
  PMPI_Group_free(&group);
  known->rank_plus_one[rank % REMEMBERED] = rank + 1;
  known->world[rank % REMEMBERED] = found == MPI_UNDEFINED ? NO_PEER : found;
}

static int world_rank(int rank, MPI_Comm comm) {
  if (rank == MPI_PROC_NULL || comm == MPI_COMM_WORLD) {
    return rank == MPI_PROC_NULL ? NO_PEER : rank;
  }
  struct translations *known;
  int present;
  PMPI_Comm_get_attr(comm, comm_key, &known, &present);
  if (!present) {
    known = allocated(calloc(1, sizeof *known));
    PMPI_Comm_set_attr(comm, comm_key, known);
  }
  if (!is_known(known, rank)) {
    MPI_Group group;
    (is_inter(comm) ? PMPI_Comm_remote_group : PMPI_Comm_group)(comm, &group);
    translate(known, rank, group);
  }
  return known->world[rank % REMEMBERED];
}

static int world_rank_in_window(int rank, MPI_Win win) {
  if (rank == MPI_PROC_NULL) {
    return NO_PEER;
  }
  struct translations *known;
  int present;
  PMPI_Win_get_attr(win, win_key, &known, &present);
  if (!present) {
    known = allocated(calloc(1, sizeof *known));
    PMPI_Win_set_attr(win, win_key, known);
  }
  if (!is_known(known, rank)) {
    MPI_Group group;
    PMPI_Win_get_group(win, &group);
    translate(known, rank, group);
  }
  return known->world[rank % REMEMBERED];
}

static void sent_to(int peer, tally bytes) {
  if (peer != NO_PEER) {
    struct entry *entry = find_or_add(&peers, peer);
    entry->count++;
    entry->bytes += bytes;
    classify(message_sizes, message_bounds, SIZE_CLASSES - 1, bytes);
  }
}

#define SENT MOVED_WITH_PEER; sent_to(world_rank(peer, comm), call.bytes)
#define PUT PUT_ELEMENTS(count)
#define PUT_ELEMENTS(elements)                                      \
  call.bytes = peer == MPI_PROC_NULL ? 0 : size_of(elements, type); \
  sent_to(world_rank_in_window(peer, win), call.bytes)
