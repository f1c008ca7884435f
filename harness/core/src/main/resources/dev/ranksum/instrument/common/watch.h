/* What an instrument tells the watch. It needs mpi.h, and the library is built with watch.c. */

/* A function by its name without MPI_. The rest is filled in at its first call. */
struct watch_meaning {
  const char *name;
  int role;
  unsigned long long hash;
  /* It returns whether or not anything has come. */
  char polls;
  /* The MPI carries it out with calls of its own, on communicators that the program does not see. */
  char nests;
  /* A send that needs its receive, or a collective that needs every member. */
  char needs_its_partners;
  char root_needs_all;
  char is_buffered;
  char is_persistent;
  char ends_with_any;
  char has_many_statuses;
};

/* Those of a call's arguments that have these names in functions.h. */
struct watch_arguments {
  int peer, tag, root, n, n2;
  const MPI_Comm *comm;
  const MPI_Win *win;
  const MPI_Op *op;
  MPI_Comm *new_comm;
  MPI_Win *new_win;
  MPI_Request *request;
  MPI_Status **status;
  int *flag, *place;
};

#define WATCH_PICK_peer ~, watched_arguments.peer = peer;
#define WATCH_PICK_tag ~, watched_arguments.tag = tag;
#define WATCH_PICK_root ~, watched_arguments.root = root;
#define WATCH_PICK_n ~, watched_arguments.n = n;
#define WATCH_PICK_n2 ~, watched_arguments.n2 = n2;
#define WATCH_PICK_comm ~, watched_arguments.comm = &comm;
#define WATCH_PICK_win ~, watched_arguments.win = &win;
#define WATCH_PICK_op ~, watched_arguments.op = &op;
#define WATCH_PICK_new_comm ~, watched_arguments.new_comm = new_comm;
#define WATCH_PICK_new_win ~, watched_arguments.new_win = new_win;
#define WATCH_PICK_request ~, watched_arguments.request = request;
#define WATCH_PICK_status ~, watched_arguments.status = &status;
#define WATCH_PICK_flag ~, watched_arguments.flag = flag;
#define WATCH_PICK_place ~, watched_arguments.place = place;
#define WATCH_PICK_THE_REST(first, ...) __VA_ARGS__
#define WATCH_PICK_EXPANDED(...) WATCH_PICK_THE_REST(__VA_ARGS__)
#define WATCH_PICK(name) WATCH_PICK_EXPANDED(WATCH_PICK_##name)
#define WATCH_PICK_EACH(a, b, c, d, e, f, g, h, i, j, k, l, m, ...) \
  WATCH_PICK(a) WATCH_PICK(b) WATCH_PICK(c) WATCH_PICK(d) WATCH_PICK(e) WATCH_PICK(f) WATCH_PICK(g) \
  WATCH_PICK(h) WATCH_PICK(i) WATCH_PICK(j) WATCH_PICK(k) WATCH_PICK(l) WATCH_PICK(m)
#define WATCH_ARGUMENTS_AMONG(...) WATCH_PICK_EACH(__VA_ARGS__, _, _, _, _, _, _, _, _, _, _, _, _, _)

/* Declares "watched", for watch_leave. It takes a name without MPI_, and the parameters of functions.h. It
 * may point the parameter "status" at a status of its own. */
#define WATCH_ENTER(name, ...)                                   \
  static struct watch_meaning watched_meaning = {#name};         \
  struct watch_arguments watched_arguments = watch_no_arguments; \
  WATCH_ARGUMENTS_AMONG(__VA_ARGS__)                             \
  struct watch_caller *watched = watch_enter(&watched_meaning, &watched_arguments)

#pragma GCC visibility push(hidden)

/* To copy these is much quicker than the instruction with which a compiler clears them. */
extern const struct watch_arguments watch_no_arguments;

/* Around the real MPI_Init. The folder is the case's. */
void watch_before_init(void);
void watch_start(const char *folder);

/* Around each function of functions.h. The bytes are those of a request that the call has made, if they
 * are known. watch_leave returns the result. */
struct watch_caller *watch_enter(struct watch_meaning *meaning, const struct watch_arguments *arguments);
int watch_leave(struct watch_caller *caller, int result, unsigned long long bytes);

/* The rank may communicate unseen, as in a session. */
void watch_give_up(void);

/* Once MPI_Finalize has run the program's callbacks, and when it has returned. */
void watch_ending(void);
void watch_ended(void);

/* In MPI_Abort, and in _exit. */
void watch_abort(int code);
void watch_sudden_exit(int code);

#pragma GCC visibility pop
