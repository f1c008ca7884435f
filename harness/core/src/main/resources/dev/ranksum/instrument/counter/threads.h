/* Each thread's sums and its stack of calls. Those of the running thread are at a fixed address. */

/* A call that has not returned. */
struct frame {
  /* NULL if no counted code has led to it. */
  struct instruction *site;
  /* 0 for a search of the environment, which is not counted. */
  Addr target;
  /* The stack pointer after its return. */
  Addr level;
  struct cost cost_before;
};

#define NO_LEVEL (~(Addr)0)

struct thread {
  /* All ones while it is counted, and else 0. */
  ULong mask;
  struct cost cost;
  /* What its slow instructions weigh beyond 1 each. */
  ULong surcharge;
  ULong atomics;
  /* That of the innermost frame. */
  Addr level;
  enum thread_state state;
  Bool is_searching;
  struct frame *frames;
  UWord depth;
  UWord capacity;
};

static struct thread now;
static ThreadId running = 1;
static struct thread *threads;

/* Of the threads whose numbers others have got. */
static ULong surcharge_of_the_ended;

static void set_the_state(enum thread_state state) {
  now.state = state;
  now.mask = state == COUNTED && !now.is_searching ? ~0ULL : 0;
}

static struct thread *thread_of(ThreadId id) {
  return id == running ? &now : &threads[id];
}

static void switch_to(ThreadId id) {
  if (id != running) {
    threads[running] = now;
    now = threads[id];
    running = id;
  }
}

/* The core has it, but its headers for tools do not. */
extern SysRes VG_(do_syscall)(UWord call, UWord, UWord, UWord, UWord, UWord, UWord, UWord, UWord);

enum { BLOCKS_BETWEEN_YIELDS = 50000 };

/* A rank that spins in MPI leaves its core to one that works. Not every MPI can be told to. */
static void before_a_thread_runs(ThreadId id, ULong blocks) {
  static ULong last;
  switch_to(id);
  if (now.state != UNCOUNTED) {
    last = blocks;
  } else if (blocks - last >= BLOCKS_BETWEEN_YIELDS) {
    last = blocks;
    VG_(do_syscall)(__NR_sched_yield, 0, 0, 0, 0, 0, 0, 0, 0);
  }
}

static void prepare_the_threads(enum thread_state first) {
  threads = VG_(calloc)(NAME, VG_N_THREADS, sizeof *threads);
  now.level = NO_LEVEL;
  set_the_state(first);
}

static void settle_the_frames_of(struct thread *thread);

/* It starts in the state of its parent. Its number may have been another's. */
static void before_a_new_thread(ThreadId parent, ThreadId child) {
  if (parent != VG_INVALID_THREADID) {
    switch_to(parent);
    struct thread *old = &threads[child];
    settle_the_frames_of(old);
    surcharge_of_the_ended += old->surcharge;
    *old = (struct thread){.mask = now.mask, .level = NO_LEVEL, .state = now.state, .frames = old->frames, .capacity = old->capacity};
  }
}
