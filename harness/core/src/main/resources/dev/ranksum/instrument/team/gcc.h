/* The entries of GCC's runtime, libgomp. LLVM's has them too. */

static void run_a_member(struct team *team) {
  struct strand own;
  struct interruption before = interrupt();
  join_the_team(team, &own);
  ((void (*)(void *))team->code)(team->data);
  leave_the_team(team, before);
}

static long run_a_region(WORDS, struct gate *gate, int has_reductions) {
  long (*real)(WORDS) = behind(gate, (void *)a);
  if (in_runtime || in_mpi) {
    return real(THE_WORDS);
  }
  stop_for_the_runtime();
  struct team team = {has_reductions ? *(long *)b : 0, (void *)a, (void *)b};
  a = (long)run_a_member;
  b = (long)&team;
  open_the_region(&team);
  long result = real(THE_WORDS);
  close_the_region(&team);
  return result;
}

#define REGION_OF_GCC(name, has_reductions)                    \
  long GOMP_##name(WORDS) {                                    \
    static struct gate gate = {"GOMP_" #name};                 \
    return run_a_region(THE_WORDS, &gate, has_reductions);     \
  }

REGION_OF_GCC(parallel, 0)
REGION_OF_GCC(parallel_sections, 0)
REGION_OF_GCC(parallel_reductions, 1)

/* As the runtime numbers them. Its last one is "runtime" with a modifier. */
enum schedule { BY_THE_RUNTIME, BY_THREAD, DYNAMIC, GUIDED, BY_THE_RUNTIME_TOO };

/* The chunk's bounds are where two arguments point, from "bounds" on. A loop may run downwards. */
static long next_chunk(struct entrance *call, enum schedule schedule, int bounds) {
  long result = pass_on(call);
  const long *from = (long *)call->words[bounds], *to = (long *)call->words[bounds + 1];
  /* GCC's code deals out a static loop itself. It only calls for the sake of a scan or a reduction. */
  if (from == NULL) {
    return result;
  }
  if (strand->loop == NO_LOOP) {
    int kind = schedule == BY_THE_RUNTIME || schedule == BY_THE_RUNTIME_TOO ? schedule_of_the_runtime() : schedule;
    strand->is_dealt = kind != OMP_STATIC && kind != OMP_AUTO;
  }
  take_a_chunk((char)result, !(char)result ? 0 : *from < *to ? *from : -*from);
  return result;
}

static long start_any_loop(struct entrance *call, int schedule) {
  return next_chunk(call, call->words[schedule] & 0xFF, schedule + 2);
}

/* A loop over unsigned long long has one argument more. */
#define LOOPS_OF_GCC(name, schedule, bounds)                                    \
  GATE(GOMP_loop_##name##_start, IN_A_TEAM, next_chunk, schedule, bounds)       \
  GATE(GOMP_loop_ull_##name##_start, IN_A_TEAM, next_chunk, schedule, bounds + 1) \
  GATE(GOMP_loop_##name##_next, IN_A_TEAM, next_chunk, schedule, 0)             \
  GATE(GOMP_loop_ull_##name##_next, IN_A_TEAM, next_chunk, schedule, 0)

#define SCHEDULE_OF_GCC(name, schedule, bounds) \
  LOOPS_OF_GCC(name, schedule, bounds) REGION_OF_GCC(parallel_loop_##name, 0)

SCHEDULE_OF_GCC(static, BY_THREAD, 4)
SCHEDULE_OF_GCC(dynamic, DYNAMIC, 4)
SCHEDULE_OF_GCC(guided, GUIDED, 4)
SCHEDULE_OF_GCC(runtime, BY_THE_RUNTIME, 3)
SCHEDULE_OF_GCC(nonmonotonic_dynamic, DYNAMIC, 4)
SCHEDULE_OF_GCC(nonmonotonic_guided, GUIDED, 4)
SCHEDULE_OF_GCC(nonmonotonic_runtime, BY_THE_RUNTIME, 3)
SCHEDULE_OF_GCC(maybe_nonmonotonic_runtime, BY_THE_RUNTIME, 3)
LOOPS_OF_GCC(ordered_static, BY_THREAD, 4)
LOOPS_OF_GCC(ordered_dynamic, DYNAMIC, 4)
LOOPS_OF_GCC(ordered_guided, GUIDED, 4)
LOOPS_OF_GCC(ordered_runtime, BY_THE_RUNTIME, 3)
GATE(GOMP_loop_start, IN_A_TEAM, start_any_loop, 3)
GATE(GOMP_loop_ull_start, IN_A_TEAM, start_any_loop, 4)
GATE(GOMP_loop_ordered_start, IN_A_TEAM, start_any_loop, 3)
GATE(GOMP_loop_ull_ordered_start, IN_A_TEAM, start_any_loop, 4)
GATE(GOMP_ordered_start, IN_A_TEAM, take_a_turn)
GATE(GOMP_ordered_end, IN_A_TEAM, end_a_turn)

static long next_section(struct entrance *call) {
  unsigned section = pass_on(call);
  strand->is_dealt = 1;
  take_a_chunk(section != 0, section);
  return section;
}

GATE(GOMP_sections_start, IN_A_TEAM, next_section)
GATE(GOMP_sections2_start, IN_A_TEAM, next_section)
GATE(GOMP_sections_next, IN_A_TEAM, next_section)

/* The other threads have waited for the data of the one that runs it. */
static long start_a_single_with_copies(struct entrance *call) {
  long data = pass_on(call);
  if (!log_a_single(data == 0)) {
    log_in_the_strand(A_BARRIER, 0, 0, call->site);
  }
  return data;
}

GATE(GOMP_single_start, IN_A_TEAM, choose_for_a_single)
GATE(GOMP_single_copy_start, IN_A_TEAM, start_a_single_with_copies)
MARKS(GOMP_single_copy_end, A_BARRIER)

MARKS(GOMP_barrier, A_BARRIER)
MARKS(GOMP_barrier_cancel, A_BARRIER)
MARKS(GOMP_loop_end, A_BARRIER)
MARKS(GOMP_loop_end_cancel, A_BARRIER)
MARKS(GOMP_sections_end, A_BARRIER)
MARKS(GOMP_sections_end_cancel, A_BARRIER)
MARKS(GOMP_workshare_task_reduction_unregister, A_BARRIER)
MAY_WAIT(GOMP_scope_start)
GATE(GOMP_cancel, IN_A_TEAM, cancel)

LOCKS(GOMP_critical_start, GOMP_critical_end, A_CRITICAL_SECTION, THE_ONLY_ONE)
LOCKS(GOMP_critical_name_start, GOMP_critical_name_end, A_CRITICAL_SECTION, 0)
LOCKS(GOMP_atomic_start, GOMP_atomic_end, AN_ATOMIC, THE_ONLY_ONE)

enum {
  TASK_IS_FINAL = 1 << 1,
  TASK_DEPENDS = 1 << 3,
  TASKLOOP_IS_DEFERRED = 1 << 10,
  TASKLOOP_HAS_NO_GROUP = 1 << 11,
  TASKLOOP_REDUCES = 1 << 12,
  TASK_IS_DETACHED = 1 << 13,
};

/* The list has an old and a new form. What excludes others without an order is taken for a write. */
static void log_the_dependences_of_gcc(void **list) {
  int is_old = list[0] != NULL;
  size_t count = (size_t)list[!is_old];
  size_t writes = is_old ? (size_t)list[1] : (size_t)list[2] + (size_t)list[3];
  size_t plain = is_old ? count : writes + (size_t)list[4];
  for (size_t i = 0; i < count; i++) {
    void **item = list[(is_old ? 2 : 5) + i];
    log_a_dependence(i < plain ? item : item[0], i < plain ? i < writes : (size_t)item[1] != 1);
  }
}

static void copy_a_task(struct task *to, struct task *from) {
  *to = *from;
  to->is_copied = 1;
  call_back(from->copy, (long)to + from->offset, (long)from->original, 0);
}

static void run_a_task_of_gcc(struct task *task) {
  struct interruption before = interrupt();
  char *data = task->is_copied ? (char *)task + task->offset : task->original;
  long from = task->first_words[0], to = task->first_words[1];
  memcpy(data, task->first_words, task->words_written * sizeof(long));
  /* The runtime may use the same data for the next task of a loop. */
  struct task running = *task;
  begin_the_task(&running, from < to ? from : -from);
  call_back(task->code, (long)data, 0, 0);
  resume(before);
}

/* The first arguments are the code, its data, a function that copies the data, and its size and alignment. */
static long pass_on_with_a_head(struct entrance *call, struct task *head) {
  long *words = call->words;
  long alignment = words[4] > 16 ? words[4] : 16;
  head->code = (void *)words[0];
  head->original = (char *)words[1];
  head->copy = (void *)words[2];
  head->offset = (sizeof *head + alignment - 1) / alignment * alignment;
  head->is_copied = head->copy == NULL;
  char room[head->offset + words[3] + alignment];
  char *block = room + alignment - (size_t)room % alignment;
  memcpy(block, head, sizeof *head);
  memcpy(block + head->offset, head->original, head->is_copied ? words[3] : 0);
  words[0] = (long)run_a_task_of_gcc;
  words[1] = (long)block;
  words[2] = head->is_copied ? 0 : (long)copy_a_task;
  words[3] += head->offset;
  words[4] = alignment;
  return pass_on(call);
}

static long create_a_task_of_gcc(struct entrance *call) {
  unsigned flags = call->words[6];
  struct task head = {.own.is_final = (flags & TASK_IS_FINAL) != 0};
  if (flags & TASK_IS_DETACHED) {
    lose_the_region("omp task detach");
    head.words_written = call->words[1] != 0;
  }
  if (flags & TASK_DEPENDS) {
    log_the_dependences_of_gcc((void **)call->words[7]);
  }
  log_a_task(&head, !(char)call->words[5]);
  return pass_on_with_a_head(call, &head);
}

static long create_a_taskloop_of_gcc(struct entrance *call) {
  unsigned flags = call->words[5];
  struct task head = {.own.is_final = (flags & TASK_IS_FINAL) != 0, .words_written = 2};
  head.first_words[2] = flags & TASKLOOP_REDUCES ? ((long *)call->words[1])[2] : 0;
  if (!(flags & TASKLOOP_HAS_NO_GROUP)) {
    log_in_the_strand(A_GROUP, 0, 0, NULL);
  }
  log_a_task(&head, !(flags & TASKLOOP_IS_DEFERRED));
  long result = pass_on_with_a_head(call, &head);
  if (!(flags & TASKLOOP_HAS_NO_GROUP)) {
    log_in_the_strand(AN_END_OF_A_GROUP, 0, 0, NULL);
  }
  return result;
}

/* It is like a task without code that its creator waits for. */
static long wait_for_dependences_of_gcc(struct entrance *call) {
  log_the_dependences_of_gcc((void **)call->words[0]);
  log_in_the_strand(A_TASK, 1, 0, NULL);
  return pass_on(call);
}

GATE(GOMP_task, IN_A_TEAM, create_a_task_of_gcc)
GATE(GOMP_taskloop, IN_A_TEAM, create_a_taskloop_of_gcc)
GATE(GOMP_taskloop_ull, IN_A_TEAM, create_a_taskloop_of_gcc)
GATE(GOMP_taskwait_depend, IN_A_TEAM, wait_for_dependences_of_gcc)
MARKS(GOMP_taskwait, A_TASKWAIT)
MARKS(GOMP_taskgroup_start, A_GROUP)
MARKS(GOMP_taskgroup_end, AN_END_OF_A_GROUP)
MAY_WAIT(GOMP_taskyield)

#define DOACROSS_OF_GCC(start) WAITS_UNFOLLOWED(GOMP_loop_doacross_##start) WAITS_UNFOLLOWED(GOMP_loop_ull_doacross_##start)

DOACROSS_OF_GCC(start)
DOACROSS_OF_GCC(static_start)
DOACROSS_OF_GCC(dynamic_start)
DOACROSS_OF_GCC(guided_start)
DOACROSS_OF_GCC(runtime_start)
MAY_WAIT(GOMP_doacross_post)
MAY_WAIT(GOMP_doacross_wait)
MAY_WAIT(GOMP_doacross_ull_post)
MAY_WAIT(GOMP_doacross_ull_wait)
NOT_FOLLOWED(GOMP_target_ext)
NOT_FOLLOWED(GOMP_teams_reg)
NOT_FOLLOWED(GOMP_teams4)
NOT_FOLLOWED(GOACC_parallel_keyed)
