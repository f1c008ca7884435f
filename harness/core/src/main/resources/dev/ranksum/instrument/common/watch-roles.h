/* What each MPI function means to the watch. */

enum role {
  UNKNOWN,
  /* It may end by itself, as far as the watch can tell. */
  OTHER,
  SENDS,
  RECEIVES,
  EXCHANGES,
  PROBES,
  /* It takes a message, which another call then receives. */
  TAKES,
  /* It is collective over a communicator or a window. */
  JOINS,
  STARTS,
  COMPLETES,
  CANCELS,
  FREES,
  /* It creates a communicator, and is collective over that alone. */
  GATHERS_A_GROUP,
  /* Messages may come or go that the watch does not count. */
  ESCAPES
};

static tally mixed(tally hash, tally value) {
  hash = (hash ^ value) * 0x9E3779B97F4A7C15ULL + 1;
  return (hash ^ hash >> 29) * 0xBF58476D1CE4E5B9ULL;
}

static tally mixed_with_bytes(tally hash, const char *bytes, size_t length) {
  for (size_t i = 0; i < length; i++) {
    hash = mixed(hash, (unsigned char)bytes[i]);
  }
  return hash;
}

static int is_one_of(const char *name, const char *patterns) {
  char pattern[64];
  for (int length; sscanf(patterns, "%63s%n", pattern, &length) == 1; patterns += length) {
    if (fnmatch(pattern, name, FNM_CASEFOLD) == 0) {
      return 1;
    }
  }
  return 0;
}

static enum role role_of(const char *name) {
  static const struct {
    enum role role;
    const char *patterns;
  } roles[] = {
      {ESCAPES, "Isendrecv* Stream_* *_enqueue Threadcomm_* Comm_spawn* Comm_accept Comm_connect Comm_join "
                "Comm_revoke Comm_shrink Comm_agree Comm_iagree"},
      {SENDS, "Send [BSR]send Isend I[bsr]send Send_init [BSR]send_init"},
      {RECEIVES, "Recv Irecv Recv_init"},
      {EXCHANGES, "Sendrecv Sendrecv_replace"},
      {PROBES, "Probe"},
      {TAKES, "Mprobe Improbe"},
      {STARTS, "Start Startall"},
      {COMPLETES, "Wait* Test* Request_free"},
      {CANCELS, "Cancel"},
      {FREES, "Comm_free Comm_disconnect"},
      {GATHERS_A_GROUP, "Comm_create_group *_from_group*"},
      {JOINS, "*barrier* *bcast* *reduce* *scan* *gather* *scatter* *alltoall* Comm_*dup* Comm_create Comm_split* "
              "Intercomm_* Cart_* *graph_create* Win_create* Win_allocate* Win_fence Win_free File_open"}};
  for (size_t i = 0; i < sizeof roles / sizeof *roles; i++) {
    if (is_one_of(name, roles[i].patterns)) {
      return roles[i].role;
    }
  }
  return OTHER;
}

static void learn(struct watch_meaning *meaning) {
  const char *name = meaning->name;
  meaning->role = role_of(name);
  meaning->hash = mixed_with_bytes(0, name, strlen(name));
  meaning->polls = is_one_of(name, "Test* Iprobe Improbe Request_get_status* Win_test Parrived");
  meaning->nests = is_one_of(name, "File_* Sendrecv_replace");
  meaning->needs_its_partners =
      is_one_of(name, "Ssend* Issend *barrier *allreduce Allgather Iallgather Alltoall Ialltoall *reduce_scatter_block "
                      "Comm_* Cart_* Win_create* Win_allocate*");
  meaning->root_needs_all = is_one_of(name, "Reduce Ireduce Gather Igather");
  meaning->is_buffered = is_one_of(name, "Bsend* Ibsend");
  meaning->is_persistent = is_one_of(name, "*_init");
  meaning->ends_with_any = is_one_of(name, "*any *some");
  meaning->has_many_statuses = is_one_of(name, "*all *some");
}
