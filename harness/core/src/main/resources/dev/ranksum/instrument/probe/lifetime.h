/* When counting starts and ends. A program that calls MPI_Init is recorded in MPI_Finalize. One that
 * only uses sessions may always open another, so it is recorded when it exits. */

static enum { NOTHING, SESSIONS, WORLD, FINALIZING, FINALIZED } begun;
static int job_rank;
static int job_ranks;

/* This rank's part of the record. */
static char *own_text;
static size_t own_length;
static FILE *own;

static void start_counting(MPI_Group everyone) {
  PMPI_Group_size(everyone, &job_ranks);
  PMPI_Group_rank(everyone, &job_rank);
  start_peers(everyone);
  if (job_rank == 0 && !ranksum_gate.is_whole_test) {
    start_record(job_ranks);
  }
  /* Another rank may abort at any time, and one of the two files must be there to tell. */
  unlink(ranksum_gate.ticket);
  this_thread.is_main = 1;
  run_began = now();
  running = 1;
}

static void close_the_books(void) {
  if (own != NULL) {
    fclose(own);
    free(own_text);
  }
  end_phase();
  own = allocated(open_memstream(&own_text, &own_length));
  print_rank(own, job_rank);
}

/* In a whole test the ranks do not meet, since one that the probe has missed would never come. */
static void hand_in(MPI_Comm (*meet)(void)) {
  print_handles(own);
  fclose(own);
  if (ranksum_gate.is_whole_test) {
    finish_part(own_text, own_length, job_rank, job_ranks);
  } else {
    finish_record(own_text, own_length, meet());
  }
  PMPI_Group_free(&world);
  free(own_text);
}

#ifdef HAS_MPI_Session_init

/* Keeps MPI alive for the record, after the program has finalized all its own sessions. */
static MPI_Session own_session;
static int has_own_session;
static int open_sessions;
static pid_t own_process;

static void end_own_session(void) {
  if (has_own_session) {
    has_own_session = 0;
    PMPI_Session_finalize(&own_session);
  }
}

static MPI_Comm meet_in_own_session(void) {
  MPI_Comm comm;
  PMPI_Comm_create_from_group(world, "ranksum.probe", MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &comm);
  return comm;
}

static void finish_sessions(void) {
  if (begun == SESSIONS && open_sessions == 0 && getpid() == own_process) {
    running = 0;
    hand_in(meet_in_own_session);
    end_own_session();
  }
}

static void start_sessions(void) {
  MPI_Group everyone;
  PMPI_Session_init(MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &own_session);
  PMPI_Group_from_session_pset(own_session, "mpi://WORLD", &everyone);
  has_own_session = 1;
  own_process = getpid();
  begun = SESSIONS;
  start_counting(everyone);
  atexit(finish_sessions);
}

static int watch_Session_init(int (*real)(MPI_Info, MPI_Errhandler, MPI_Session *), MPI_Info info,
                              MPI_Errhandler handler, MPI_Session *session) {
  if (this_thread.call != NULL) {
    return real(info, handler, session);
  }
  struct call call;
  start_part();
  /* Each session has its own level of threading. */
  threaded = 1;
  watch_give_up();
  begin(&call, ID_Session_init);
  int result = real(info, handler, session);
  returned(&call);
  open_sessions += result == MPI_SUCCESS;
  if (result == MPI_SUCCESS && begun == NOTHING) {
    start_sessions();
  }
  accounted(&call);
  return result;
}

static int watch_Session_finalize(int (*real)(MPI_Session *), MPI_Session *session) {
  if (this_thread.call != NULL || (!running && begun != FINALIZED)) {
    return real(session);
  }
  struct call call;
  begin(&call, ID_Session_finalize);
  int result = real(session);
  returned(&call);
  if (--open_sessions == 0 && begun == SESSIONS) {
    close_the_books();
  }
  accounted(&call);
  return result;
}

#else

static void end_own_session(void) {}

#endif

/* A duplicate would run the program's attribute callbacks. */
static MPI_Comm meet_in_the_world(void) {
  MPI_Comm comm;
  PMPI_Comm_split(MPI_COMM_WORLD, 0, 0, &comm);
  return comm;
}

/* MPI_Finalize first deletes the attributes of MPI_COMM_SELF, the oldest last. So this runs after
 * the program's callbacks, and while MPI still works. */
static int finish_world(MPI_Comm self, int key, void *value, void *extra) {
  running = 0;
  watch_ending();
  print_callbacks(own);
  hand_in(meet_in_the_world);
  return MPI_SUCCESS;
}

static int start_world(struct call *call, int result) {
  if (begun == SESSIONS) {
    before_init = memcpy(allocated(malloc(sizeof totals)), totals, sizeof totals);
  }
  returned(call);
  accounted(call);
  if (result != MPI_SUCCESS) {
    return result;
  }
  int level;
  int key;
  PMPI_Query_thread(&level);
  threaded |= level == MPI_THREAD_MULTIPLE;
  PMPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, finish_world, &key, NULL);
  PMPI_Comm_set_attr(MPI_COMM_SELF, key, NULL);
  if (begun == NOTHING) {
    MPI_Group everyone;
    PMPI_Comm_group(MPI_COMM_WORLD, &everyone);
    start_counting(everyone);
  } else {
    running = 0;
    PMPI_Group_free(&world);
    PMPI_Comm_group(MPI_COMM_WORLD, &world);
    end_own_session();
    running = 1;
  }
  begun = WORLD;
  watch_start(ranksum_gate.folder);
  ranksum_gate.before_sudden_exit = watch_sudden_exit;
  return result;
}

static int watch_Init(int (*real)(int *, char ***), int *argc, char ***argv) {
  if (this_thread.call != NULL) {
    return real(argc, argv);
  }
  struct call call;
  start_part();
  watch_before_init();
  begin(&call, ID_Init);
  return start_world(&call, real(argc, argv));
}

static int watch_Init_thread(int (*real)(int *, char ***, int, int *), int *argc, char ***argv,
                             int required, int *provided) {
  if (this_thread.call != NULL) {
    return real(argc, argv, required, provided);
  }
  struct call call;
  start_part();
  watch_before_init();
  begin(&call, ID_Init_thread);
  return start_world(&call, real(argc, argv, required, provided));
}

static int watch_Finalize(int (*real)(void)) {
  if (begun == WORLD) {
    begun = FINALIZING;
    totals[ID_Finalize].calls++;
    close_the_books();
    memset(totals, 0, sizeof totals);
  }
  int result = real();
  if (begun == FINALIZING) {
    begun = FINALIZED;
    is_past_finalize = 1;
    watch_ended();
  }
  return result;
}

static int watch_Abort(int (*real)(MPI_Comm, int), MPI_Comm comm, int code) {
  watch_abort(code);
  return real(comm, code);
}

/* A session may outlast MPI_Finalize. Some MPIs have had the record written by then. */
static inline void refuse_after_the_record(enum function function) {
  if (begun == FINALIZED && !running && this_thread.call == NULL && function != ID_Comm_free &&
      function != ID_Comm_disconnect) {
    char call[64];
    snprintf(call, sizeof call, "MPI_%s", function_names[function]);
    miss_once(call, "is called after MPI_Finalize, where the probe cannot count it. Call MPI_Finalize last.");
  }
}
