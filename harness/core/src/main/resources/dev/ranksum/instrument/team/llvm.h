/* The entries of LLVM's runtime, libomp, and of Intel's. Most begin with a place and the thread's number. */

#define WORDS_8(w, n) w[n], w[n + 1], w[n + 2], w[n + 3], w[n + 4], w[n + 5], w[n + 6], w[n + 7]
#define WORDS_32(w, n) WORDS_8(w, n), WORDS_8(w, n + 8), WORDS_8(w, n + 16), WORDS_8(w, n + 24)
#define WORDS_128(w, n) WORDS_32(w, n), WORDS_32(w, n + 32), WORDS_32(w, n + 64), WORDS_32(w, n + 96)

/* A region's code has an argument for each variable that it shares. */
enum { FEW_ARGUMENTS = 32, MOST_ARGUMENTS = 512 };

static void call_with(void *function, const long *w, int count) {
  if (count <= FEW_ARGUMENTS) {
    ((void (*)(long, ...))function)(WORDS_32(w, 0));
  } else {
    ((void (*)(long, ...))function)(WORDS_128(w, 0), WORDS_128(w, 128), WORDS_128(w, 256), WORDS_128(w, 384));
  }
}

/* Clang gives a region's code no name. With -g, its place has a text ";FILE;FUNCTION;LINE;COLUMN;;". */
static void note_the_name(const void *place, const void *code) {
  const struct {
    int numbers[4];
    const char *text;
  } *about = place;
  if (about != NULL && about->text != NULL && is_news(code)) {
    note_of_teams("name %llx %.*s\n", (tally)code, (int)strcspn(about->text, "\r\n"), about->text);
  }
}

static void run_a_member_of_llvm(int *global_number, int *number, struct team *team) {
  struct strand own;
  struct interruption before = interrupt();
  long words[MOST_ARGUMENTS];
  words[0] = (long)global_number;
  words[1] = (long)number;
  memcpy(words + 2, team->data, team->count * sizeof *words);
  join_the_team(team, &own);
  call_with(team->code, words, 2 + team->count);
  leave_the_team(team, before);
}

static void run_a_region_of_llvm(struct gate *gate, void *place, int count, void *code, va_list rest, int is_a_league) {
  void (*real)(void *, int, void *, ...) = behind(gate, code);
  int passes = in_runtime || in_mpi;
  int before = go(IN_A_LOG);
  long words[MOST_ARGUMENTS];
  if (count > MOST_ARGUMENTS - 3) {
    give_up("a parallel region shares more variables than can be passed on", "");
  }
  words[0] = (long)place;
  words[1] = count;
  words[2] = (long)code;
  for (int i = 0; i < count; i++) {
    words[3 + i] = va_arg(rest, long);
  }
  if (passes) {
    go(before);
    call_with(real, words, 3 + count);
    return;
  }
  stop_for_the_runtime();
  struct team team = {.code = code, .data = words + 3, .count = count, .is_a_league = is_a_league};
  note_the_name(place, code);
  open_the_region(&team);
  real(place, 1, run_a_member_of_llvm, &team);
  close_the_region(&team);
}

#define REGION_OF_LLVM(name, is_a_league)                               \
  void name(void *place, int count, void *code, ...) {                  \
    static struct gate gate = {#name};                                  \
    va_list rest;                                                       \
    va_start(rest, code);                                               \
    run_a_region_of_llvm(&gate, place, count, code, rest, is_a_league); \
    va_end(rest);                                                       \
  }

REGION_OF_LLVM(__kmpc_fork_call, 0)
REGION_OF_LLVM(__kmpc_fork_teams, 1)

/* For "if (false)", the program calls the region's code itself. */
static long begin_a_serial_region(struct entrance *call) {
  struct team *team = allocated(malloc(sizeof *team));
  *team = (struct team){.code = (void *)call->site, .is_serialised = 1};
  open_the_region(team);
  long result = pass_on(call);
  go(1);
  join_the_team(team, NULL);
  stop_for_the_runtime();
  return result;
}

static long end_a_serial_region(struct entrance *call) {
  struct team *team = strand->team;
  go(has_workers);
  long result = pass_on(call);
  close_the_region(team);
  stop_for_the_runtime();
  free(team);
  return result;
}

GATE(__kmpc_serialized_parallel, 1, begin_a_serial_region)
GATE(__kmpc_end_serialized_parallel, strand != NULL && strand->team->is_serialised, end_a_serial_region)

/* The low bits of a schedule are the same with "ordered", and with each modifier. */
static long begin_a_loop(struct entrance *call) {
  int kind = call->words[2] & 31;
  int is_static = kind == 1 || kind == 2 || kind == 8 || kind == 9 || kind == 13;
  strand->is_dealt = kind == 5 || kind == 15 ? schedule_of_the_runtime() != OMP_STATIC : !is_static;
  return pass_on(call);
}

#define LOOPS_OF_LLVM(suffix, type, signed_type)                                             \
  static long next_chunk_##suffix(struct entrance *call) {                                   \
    int has_one = pass_on(call);                                                             \
    long from = *(type *)call->words[3];                                                     \
    take_a_chunk(has_one, call->words[5] && *(signed_type *)call->words[5] < 0 ? -from : from); \
    return has_one;                                                                          \
  }                                                                                          \
  GATE(__kmpc_dispatch_init_##suffix, IN_A_TEAM, begin_a_loop)                               \
  GATE(__kmpc_dispatch_next_##suffix, IN_A_TEAM, next_chunk_##suffix)                        \
  MAY_WAIT(__kmpc_dispatch_fini_##suffix)

LOOPS_OF_LLVM(4, int, int)
LOOPS_OF_LLVM(4u, unsigned, int)
LOOPS_OF_LLVM(8, long, long)
LOOPS_OF_LLVM(8u, long, long)
GATE(__kmpc_ordered, IN_A_TEAM, take_a_turn)
GATE(__kmpc_end_ordered, IN_A_TEAM, end_a_turn)

static long skip(struct entrance *call) {
  return 0;
}

GATE(__kmpc_single, IN_A_TEAM, choose_for_a_single)
GATE(__kmpc_end_single, IN_A_TEAM, skip)
MARKS(__kmpc_barrier, A_BARRIER)
MARKS(__kmpc_cancel_barrier, A_BARRIER)
GATE(__kmpc_cancel, IN_A_TEAM, cancel)

LOCKS(__kmpc_critical, __kmpc_end_critical, A_CRITICAL_SECTION, 2)
GATE(__kmpc_critical_with_hint, BESIDE_OTHERS, take_the_lock, A_CRITICAL_SECTION, 2)
LOCKS(__kmpc_atomic_start, __kmpc_atomic_end, AN_ATOMIC, THE_ONLY_ONE)

/* The program's function that the entry in progress may call on this thread, until it has. */
static PER_THREAD struct combiner {
  void *function;
  int was_called;
} *combiner;

static void combine(long to, long from) {
  combiner->was_called = 1;
  call_back(combiner->function, to, from, 0);
}

static long pass_on_with_a_combiner(struct entrance *call, int argument, struct combiner *own) {
  struct combiner *outer = combiner;
  *own = (struct combiner){(void *)call->words[argument]};
  call->words[argument] = own->function != NULL ? (long)combine : 0;
  combiner = own;
  long result = pass_on(call);
  combiner = outer;
  return result;
}

static long copy_from_a_single(struct entrance *call) {
  struct combiner own;
  log_in_the_strand(A_BARRIER, 0, 0, call->site);
  return pass_on_with_a_combiner(call, 4, &own);
}

/* The runtime combines the threads' parts in a tree, or has each add its own with atomics or under a lock. */
static long begin_a_reduction(struct entrance *call, int waits) {
  struct combiner own;
  if (waits) {
    log_in_the_strand(A_BARRIER, 0, 0, call->site);
  }
  int method = pass_on_with_a_combiner(call, 5, &own);
  if (method == 1 && !own.was_called) {
    log_in_the_strand(A_LOCK, call->words[6], A_REDUCTION, call->site);
  }
  return method;
}

GATE(__kmpc_copyprivate, IN_A_TEAM, copy_from_a_single)
GATE(__kmpc_reduce, IN_A_TEAM, begin_a_reduction, 1)
GATE(__kmpc_reduce_nowait, IN_A_TEAM, begin_a_reduction, 0)
GATE(__kmpc_end_reduce, IN_A_TEAM, free_the_lock, A_REDUCTION, 2)
GATE(__kmpc_end_reduce_nowait, IN_A_TEAM, free_the_lock, A_REDUCTION, 2)

/* What the runtime and the compiler agree on. The library's part lies before the shared variables. */
struct task_of_llvm {
  struct task *shareds;
  void *code;
  int part;
  void *destructor;
};

enum { TASK_OF_LLVM_IS_FINAL = 1 << 1, TASK_HAS_A_DESTRUCTOR = 1 << 3 };

/* An untied task returns at each point where it may move, and asks to be run again. Here it stays on its thread. */
static void run_the_parts(int thread, struct task_of_llvm *task) {
  while (strand->goes_on) {
    strand->goes_on = 0;
    call_back(task->shareds[-1].code, thread, (long)task, 0);
  }
  if (task->shareds[-1].has_a_destructor) {
    call_back(task->destructor, thread, (long)task, 0);
    task->destructor = do_nothing;
  }
}

static int run_a_task_of_llvm(int thread, struct task_of_llvm *task) {
  struct interruption before = interrupt();
  struct task *head = task->shareds - 1;
  begin_the_task(head, head->offset != 0 ? *(long *)((char *)task + head->offset) : 0);
  strand->task = task;
  strand->goes_on = 1;
  run_the_parts(thread, task);
  resume(before);
  return 0;
}

static long allocate_a_task(struct entrance *call) {
  struct task head = {.code = (void *)call->words[5],
                      .own = {strand->team, .is_final = (call->words[2] & TASK_OF_LLVM_IS_FINAL) != 0},
                      .has_a_destructor = (call->words[2] & TASK_HAS_A_DESTRUCTOR) != 0};
  call->words[4] += sizeof head;
  call->words[5] = (long)run_a_task_of_llvm;
  struct task_of_llvm *task = (struct task_of_llvm *)pass_on(call);
  memcpy(task->shareds++, &head, sizeof head);
  return (long)task;
}

/* NULL for one that another entry has allocated, which the model does not follow. */
static struct task *head_of(const struct entrance *call) {
  struct task_of_llvm *task = (struct task_of_llvm *)call->words[2];
  return task->code == run_a_task_of_llvm ? task->shareds - 1 : NULL;
}

/* Two lists, each after its length. What excludes others without an order is taken for a write. */
static void log_the_dependences_of_llvm(const long *words) {
  for (int list = 0; list < 4; list += 2) {
    const struct {
      void *address;
      size_t size;
      unsigned char flags;
    } *items = (void *)words[list + 1];
    for (int i = 0; i < (int)words[list]; i++) {
      log_a_dependence(items[i].address, (items[i].flags & 0x8F) != 1);
    }
  }
}

static long create_a_task_of_llvm(struct entrance *call, int depends) {
  if (strand->task == (void *)call->words[2]) {
    strand->goes_on = 1;
    return 0;
  }
  if (head_of(call) == NULL) {
    return wait_unfollowed(call);
  }
  if (depends) {
    log_the_dependences_of_llvm(call->words + 3);
  }
  log_a_task(head_of(call), 0);
  return pass_on(call);
}

/* For "if (false)", the program calls the task's code itself. */
static long begin_an_awaited_task(struct entrance *call) {
  if (head_of(call) == NULL) {
    return wait_unfollowed(call);
  }
  log_a_task(head_of(call), 1);
  begin_the_task(head_of(call), 0);
  strand->task = (void *)call->words[2];
  return pass_on(call);
}

static long end_an_awaited_task(struct entrance *call) {
  if (head_of(call) != NULL) {
    run_the_parts(call->words[1], strand->task);
    strand = head_of(call)->outer;
  }
  return pass_on(call);
}

static long wait_for_dependences_of_llvm(struct entrance *call) {
  log_the_dependences_of_llvm(call->words + 2);
  log_in_the_strand(A_TASK, 1, 0, NULL);
  return pass_on(call);
}

/* Any thread may split the loop, so the copy belongs to no strand. */
static void copy_a_task_of_llvm(struct task_of_llvm *to, struct task_of_llvm *from, long is_last) {
  struct interruption before = interrupt();
  strand = NULL;
  call_back(from->shareds[-1].copy, (long)to, (long)from, is_last);
  resume(before);
}

static long create_a_taskloop_of_llvm(struct entrance *call, int copy) {
  struct task *head = head_of(call);
  int has_a_group = !(int)call->words[7];
  if (head == NULL) {
    return wait_unfollowed(call);
  }
  head->offset = call->words[4] - call->words[2];
  head->copy = (void *)call->words[copy];
  call->words[copy] = head->copy != NULL ? (long)copy_a_task_of_llvm : 0;
  if (has_a_group) {
    log_in_the_strand(A_GROUP, 0, 0, NULL);
  }
  log_a_task(head, !(int)call->words[3]);
  long result = pass_on(call);
  if (has_a_group) {
    log_in_the_strand(AN_END_OF_A_GROUP, 0, 0, NULL);
  }
  return result;
}

GATE(__kmpc_omp_task_alloc, IN_A_TEAM, allocate_a_task)
GATE(__kmpc_omp_task, IN_A_TEAM, create_a_task_of_llvm, 0)
GATE(__kmpc_omp_task_with_deps, IN_A_TEAM, create_a_task_of_llvm, 1)
GATE(__kmpc_omp_task_begin_if0, IN_A_TEAM, begin_an_awaited_task)
GATE(__kmpc_omp_task_complete_if0, IN_A_TEAM, end_an_awaited_task)
GATE(__kmpc_omp_wait_deps, IN_A_TEAM, wait_for_dependences_of_llvm)
GATE(__kmpc_omp_taskwait_deps_51, IN_A_TEAM, wait_for_dependences_of_llvm)
GATE(__kmpc_taskloop, IN_A_TEAM, create_a_taskloop_of_llvm, 10)
GATE(__kmpc_taskloop_5, IN_A_TEAM, create_a_taskloop_of_llvm, 11)
MARKS(__kmpc_omp_taskwait, A_TASKWAIT)
MARKS(__kmpc_taskgroup, A_GROUP)
MARKS(__kmpc_end_taskgroup, AN_END_OF_A_GROUP)
MARKS(__kmpc_taskred_modifier_init, A_GROUP)
MARKS(__kmpc_task_reduction_modifier_init, A_GROUP)
MARKS(__kmpc_task_reduction_modifier_fini, AN_END_OF_A_GROUP)
MAY_WAIT(__kmpc_omp_taskyield)

WAITS_UNFOLLOWED(__kmpc_task_allow_completion_event)
WAITS_UNFOLLOWED(__kmpc_doacross_init)
MAY_WAIT(__kmpc_doacross_wait)
MAY_WAIT(__kmpc_doacross_post)
MAY_WAIT(__kmpc_doacross_fini)
