/* The functions that a program gives MPI to call. MPI gets a relay for each, which turns the count on. */

/* No callback has more than 7 arguments. */
#define FEW_WORDS long a, long b, long c, long d, long e, long f, long g, long h

enum { RELAYS = 1024 };

static struct target {
  long function;
  int is_of_mpi;
} targets[RELAYS];

/* An error handler that leaves by longjmp or an exception stays in the program, where the count is on. */
static __attribute__((noinline)) long relay(FEW_WORDS, const struct target *target) {
  int before = go(target->is_of_mpi);
  long result = ((long (*)(long, ...))target->function)(a, b, c, d, e, f, g, h);
  go(before);
  return result;
}

/* X for each number below RELAYS, which is written in octal. */
#define DIGIT_1(X, n) X(n##0) X(n##1) X(n##2) X(n##3) X(n##4) X(n##5) X(n##6) X(n##7)
#define DIGIT_2(X, n)                                                 \
  DIGIT_1(X, n##0) DIGIT_1(X, n##1) DIGIT_1(X, n##2) DIGIT_1(X, n##3) \
  DIGIT_1(X, n##4) DIGIT_1(X, n##5) DIGIT_1(X, n##6) DIGIT_1(X, n##7)
#define DIGIT_3(X, n)                                                 \
  DIGIT_2(X, n##0) DIGIT_2(X, n##1) DIGIT_2(X, n##2) DIGIT_2(X, n##3) \
  DIGIT_2(X, n##4) DIGIT_2(X, n##5) DIGIT_2(X, n##6) DIGIT_2(X, n##7)
#define FOR_EACH_RELAY(X) DIGIT_3(X, 00) DIGIT_3(X, 01)

#define DEFINE_RELAY(n) \
  static long relay_##n(FEW_WORDS) { return relay(a, b, c, d, e, f, g, h, &targets[n]); }
FOR_EACH_RELAY(DEFINE_RELAY)

#define LIST_RELAY(n) relay_##n,
static long (*const relays[RELAYS])(FEW_WORDS) = {FOR_EACH_RELAY(LIST_RELAY)};

static long relay_to(long function, int is_of_mpi) {
  for (int i = 0; i < RELAYS; i++) {
    long taken = 0;
    if (__atomic_compare_exchange_n(&targets[i].function, &taken, function, 0, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE) ||
        taken == function || (long)relays[i] == function) {
      targets[i].is_of_mpi = is_of_mpi;
      return (long)relays[i];
    }
  }
  give_up("the program gives MPI more different functions to call back than can be counted", "");
}

/* How often each rank applies a reduction operator is up to the MPI, so the count holds for this one. */
static void note_the_mpi(void *caller) {
  static int noted;
  Dl_info object;
  char path[PATH_MAX];
  if (!noted++ && dladdr(next_definition("PMPI_Init", caller), &object) && realpath(object.dli_fname, path)) {
    note("basis %s\n", strrchr(path, '/') + 1);
  }
}

/* The callbacks are the arguments from first to last. Those that MPI registers for itself stay as they are. */
static int with_relays(WORDS, struct function *function, void *caller, int first, int last) {
  resolve(function, caller);
  long *words[] = {&a, &b, &c, &d, &e};
  if (!function->is_a_layer && go(1) == 0) {
    for (int at = first; at <= last; at++) {
      *words[at] = *words[at] != 0 ? relay_to(*words[at], 0) : 0;
    }
    if (strcasestr(function->symbol, "op_create") != NULL) {
      note_the_mpi(caller);
    }
    go(0);
  }
  return uncounted(THE_WORDS, function, caller);
}

#define TAKES(symbol, first, last) ENTRIES(symbol, 0, with_relays, first, last)

/* For these, Fortran's bindings may go past those of C. */
#define FORTRAN_TAKES(symbol, first, last) \
  ENTRY(symbol, 0, with_relays, first, last) ENTRY(p##symbol, 0, with_relays, first, last)
#define BOTH_TAKE(name, lower, first, last)    \
  TAKES(MPI_##name, first, last)               \
  FORTRAN_TAKES(mpi_##lower##_, first, last)   \
  FORTRAN_TAKES(mpi_##lower##__, first, last)  \
  FORTRAN_TAKES(mpi_##lower##_f08_, first, last)

BOTH_TAKE(Op_create, op_create, 0, 0)
TAKES(MPI_Op_create_c, 0, 0)
FORTRAN_TAKES(mpi_op_create_c_f08_, 0, 0)
BOTH_TAKE(Errhandler_create, errhandler_create, 0, 0)
BOTH_TAKE(Comm_create_errhandler, comm_create_errhandler, 0, 0)
BOTH_TAKE(File_create_errhandler, file_create_errhandler, 0, 0)
BOTH_TAKE(Win_create_errhandler, win_create_errhandler, 0, 0)
BOTH_TAKE(Session_create_errhandler, session_create_errhandler, 0, 0)
BOTH_TAKE(Keyval_create, keyval_create, 0, 1)
BOTH_TAKE(Comm_create_keyval, comm_create_keyval, 0, 1)
BOTH_TAKE(Type_create_keyval, type_create_keyval, 0, 1)
BOTH_TAKE(Win_create_keyval, win_create_keyval, 0, 1)
BOTH_TAKE(Grequest_start, grequest_start, 0, 2)
TAKES(MPI_Register_datarep, 1, 3)
TAKES(MPI_Register_datarep_c, 1, 3)
TAKES(MPI_T_event_register_callback, 4, 4)
TAKES(MPI_T_event_set_dropped_handler, 1, 1)
TAKES(MPI_T_event_handle_free, 2, 2)

/* MPICH's extensions */
TAKES(MPIX_Op_create_x, 0, 1)
TAKES(MPIX_Comm_create_errhandler_x, 0, 1)
TAKES(MPIX_File_create_errhandler_x, 0, 1)
TAKES(MPIX_Win_create_errhandler_x, 0, 1)
TAKES(MPIX_Session_create_errhandler_x, 0, 1)
TAKES(MPIX_Grequest_start, 0, 4)
TAKES(MPIX_Grequest_class_create, 0, 4)
TAKES(MPIX_Async_start, 0, 0)
TAKES(MPIX_Async_spawn, 1, 1)
