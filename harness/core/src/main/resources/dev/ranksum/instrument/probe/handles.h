/* The handles that the program has made and not freed. What an MPI makes within another call is followed
 * too, and is not counted: it may be the very handle that the program holds, with one more reference. */

enum kind { COMMUNICATOR, GROUP, DATATYPE, WINDOW, OPEN_FILE, OPERATOR, INFO, REQUEST, KINDS };

static const char *const kind_names[] = {"communicator", "group", "datatype", "window", "file", "operator", "info", "request"};

/* One handing out of a handle, which needs one free. */
struct reference {
  struct reference *older;
  const void *variable;
  int origin;
  int is_counted;
};

/* By handle. An entry's bytes hold the address of its newest reference. */
static struct map live[KINDS];

/* The probe itself makes and frees groups while it holds its other lock. */
static pthread_mutex_t handles_mutex = PTHREAD_MUTEX_INITIALIZER;

/* An MPI may build one constructor on another. */
static __thread __attribute__((tls_model("initial-exec"))) int constructors_under_way;

/* From the return of MPI_Finalize. Only some MPIs have the record written later than that. */
static int is_past_finalize;

/* A call that makes or frees the handle in a variable. */
struct change {
  enum kind kind;
  const void *variable;
  int frees;
  int is_the_programs;
  tally freed;
};

/* 0 for a null handle, and for the one predefined handle that constructors give. */
static tally handle_in(enum kind kind, const void *variable) {
#define UNLESS(type, null) (*(const type *)variable == null ? 0 : (tally)(uintptr_t) * (const type *)variable)
  switch (variable == NULL ? KINDS : kind) {
    case COMMUNICATOR:
      return UNLESS(MPI_Comm, MPI_COMM_NULL);
    case GROUP:
      return *(const MPI_Group *)variable == MPI_GROUP_EMPTY ? 0 : UNLESS(MPI_Group, MPI_GROUP_NULL);
    case DATATYPE:
      return UNLESS(MPI_Datatype, MPI_DATATYPE_NULL);
    case WINDOW:
      return UNLESS(MPI_Win, MPI_WIN_NULL);
    case OPEN_FILE:
      return UNLESS(MPI_File, MPI_FILE_NULL);
    case OPERATOR:
      return UNLESS(MPI_Op, MPI_OP_NULL);
    case INFO:
      return UNLESS(MPI_Info, MPI_INFO_NULL);
    case REQUEST:
      return UNLESS(MPI_Request, MPI_REQUEST_NULL);
    default:
      return 0;
  }
}

static void add_reference(const struct change *change, const void *variable) {
  tally handle = handle_in(change->kind, variable);
  if (handle == 0) {
    return;
  }
  struct reference *reference = allocated(malloc(sizeof *reference));
  *reference = (struct reference){NULL, variable, change->is_the_programs ? origin_of_a_handle() : 0, change->is_the_programs};
  pthread_mutex_lock(&handles_mutex);
  struct entry *entry = find_or_add(&live[change->kind], handle);
  reference->older = (struct reference *)(uintptr_t)entry->bytes;
  entry->bytes = (uintptr_t)reference;
  pthread_mutex_unlock(&handles_mutex);
}

/* Within another call, a free undoes the newest reference. The program's own undoes one that is counted,
 * best that of the same variable, so that the one which is left has the right place. */
static struct reference **undone_by(const struct change *change, struct reference **newest) {
  enum { MOST_LOOKED_AT = 16 };
  struct reference **counted = NULL;
  struct reference **link = newest;
  for (int i = 0; change->is_the_programs && *link != NULL && (counted == NULL || i < MOST_LOOKED_AT); i++) {
    if ((*link)->is_counted && (*link)->variable == change->variable) {
      return link;
    }
    counted = counted == NULL && (*link)->is_counted ? link : counted;
    link = &(*link)->older;
  }
  return counted != NULL ? counted : newest;
}

/* A handle may be older than the probe, or be one that needs no free. */
static void drop_reference(const struct change *change) {
  pthread_mutex_lock(&handles_mutex);
  struct entry *entry = find(&live[change->kind], change->freed);
  if (entry != NULL) {
    struct reference *newest = (struct reference *)(uintptr_t)entry->bytes;
    struct reference **link = undone_by(change, &newest);
    struct reference *undone = *link;
    *link = undone->older;
    free(undone);
    entry->bytes = (uintptr_t)newest;
    if (newest == NULL) {
      drop(&live[change->kind], entry);
    }
  }
  pthread_mutex_unlock(&handles_mutex);
}

static inline struct change begin_change(enum kind kind, const void *variable, int frees) {
  return variable == NULL ? (struct change){kind}
                          : (struct change){kind, variable, frees, is_watched() && constructors_under_way == 0,
                                            frees ? handle_in(kind, variable) : 0};
}

static int is_followed(const struct change *change, int result) {
  return result == MPI_SUCCESS && running && !(is_past_finalize && change->is_the_programs);
}

/* Returns the call's result. */
static inline int end_change(const struct change *change, int result) {
  if (change->variable != NULL && is_followed(change, result)) {
    change->frees ? drop_reference(change) : add_reference(change, change->variable);
  }
  return result;
}

/* The parameters of functions.h hide these. */
static MPI_Comm *const new_comm;
static MPI_Win *const new_win;
static MPI_File *const new_file;
static MPI_Request *const request;

#define FREES_ITS_HANDLE(id) \
  (id == ID_Comm_free || id == ID_Comm_disconnect || id == ID_Threadcomm_free || id == ID_Win_free || id == ID_File_close)

#define BEGIN_CHANGE_OF(id)                                             \
  (id == ID_Request_free ? begin_change(REQUEST, request, 1)             \
   : new_comm != NULL ? begin_change(COMMUNICATOR, new_comm, FREES_ITS_HANDLE(id)) \
   : new_win != NULL ? begin_change(WINDOW, new_win, FREES_ITS_HANDLE(id))        \
                     : begin_change(OPEN_FILE, new_file, FREES_ITS_HANDLE(id)))

/* Returns a datatype's combiner, and tells how many others it is made of. */
static int envelope_of(MPI_Datatype type, MPI_Count *parts) {
  int combiner = MPI_COMBINER_NAMED;
#ifdef HAS_MPI_Type_get_envelope_c
  MPI_Count unused;
  PMPI_Type_get_envelope_c(type, &unused, &unused, &unused, parts, &combiner);
#else
  int unused;
  int types = 0;
  PMPI_Type_get_envelope(type, &unused, &unused, &types, &combiner);
  *parts = types;
#endif
  return combiner;
}

/* A datatype that a query gives must be freed, unless it is predefined. */
static void handed_out(const struct change *change, const MPI_Datatype *type) {
  MPI_Count unused;
  int combiner = *type == MPI_DATATYPE_NULL ? MPI_COMBINER_NAMED : envelope_of(*type, &unused);
  if (combiner != MPI_COMBINER_NAMED && combiner != MPI_COMBINER_F90_REAL && combiner != MPI_COMBINER_F90_COMPLEX &&
      combiner != MPI_COMBINER_F90_INTEGER) {
    add_reference(change, type);
  }
}

static inline void handed_out_contents(const struct change *change, long type, const MPI_Datatype *contents) {
  MPI_Count parts = 0;
  envelope_of((MPI_Datatype)type, &parts);
  for (MPI_Count i = 0; i < parts; i++) {
    handed_out(change, &contents[i]);
  }
}

/* Each argument of the functions of constructors.h is an integer or a pointer. */
#define WORDS long a, long b, long c, long d, long e, long f, long g, long h, long i, long j
#define THE_WORDS a, b, c, d, e, f, g, h, i, j

/* A callback that a free runs is the program's again. */
static __attribute__((noinline)) int carry_out_locally(int (*real)(WORDS), const struct change *change, const long *w) {
  constructors_under_way += !change->frees;
  int result = real(w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7], w[8], w[9]);
  constructors_under_way -= !change->frees;
  return result;
}

static void print_handles(FILE *out) {
  /* By kind and origin. */
  struct map left = {0};
  tally of_kind[KINDS] = {0};
  pthread_mutex_lock(&handles_mutex);
  for (int kind = 0; kind < KINDS; kind++) {
    for (size_t i = 0; i < live[kind].capacity; i++) {
      const struct entry *entry = &live[kind].entries[i];
      for (struct reference *one = entry->used ? (void *)(uintptr_t)entry->bytes : NULL; one != NULL; one = one->older) {
        of_kind[kind] += one->is_counted;
        find_or_add(&left, (tally)kind << 32 | (unsigned)one->origin)->count += one->is_counted;
      }
    }
  }
  pthread_mutex_unlock(&handles_mutex);
  fputs("handles", out);
  for (int kind = 0; kind < KINDS; kind++) {
    fprintf(out, " %llu", of_kind[kind]);
  }
  fputc('\n', out);
  for (size_t i = 0; i < left.capacity; i++) {
    if (left.entries[i].used && left.entries[i].count > 0) {
      print_origin(out, kind_names[left.entries[i].key >> 32], left.entries[i].count, (int)left.entries[i].key);
    }
  }
  free(left.entries);
}
