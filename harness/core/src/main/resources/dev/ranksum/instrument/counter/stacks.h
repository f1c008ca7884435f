/* Follows calls and returns, to give each call its cost. A frame ends when the stack pointer has passed it,
 * so longjmp and exceptions need no rule of their own. No sum of a process depends on the frames. */

/* What a call puts on the stack. */
#ifdef VGA_amd64
enum { RETURN_ADDRESS = 8 };
#else
enum { RETURN_ADDRESS = 0 };
#endif

/* The addresses that have been called. They divide the code without symbols into functions. */
static OSet *entries;

static __attribute__((noinline)) struct edge *new_edge(struct instruction *site, Addr target, Bool is_a_jump, struct edge **list) {
  struct edge *edge = permanent(sizeof *edge);
  Bool is_a_call = !is_a_jump || leaves_the_function(site->address, target);
  *edge = (struct edge){*list, site->edges, site, target, VG_(current_DiEpoch)(), is_a_call};
  if (is_a_call && !VG_(OSetWord_Contains)(entries, target)) {
    VG_(OSetWord_Insert)(entries, target);
  }
  return *list = site->edges = edge;
}

static inline struct edge *edge_of(struct instruction *site, Addr target, Bool is_a_jump) {
  static struct edge *table[1 << 16];
  if (LIKELY(site->edges != NULL && site->edges->target == target)) {
    return site->edges;
  }
  struct edge **list = &table[((Addr)site + target) * 0x9E3779B97F4A7C15ULL >> 48];
  for (struct edge *edge = *list; edge != NULL; edge = edge->same_hash) {
    if (edge->site == site && edge->target == target) {
      return edge;
    }
  }
  return new_edge(site, target, is_a_jump, list);
}

/* Adds what a frame has cost so far to its edge. */
static inline void settle(const struct frame *frame, const struct cost *cost, Bool has_ended) {
  if (frame->site != NULL) {
    const struct cost *before = &frame->cost_before;
    struct edge *edge = edge_of(frame->site, frame->target, False);
    edge->calls += has_ended;
    add(&edge->cost, (struct cost){cost->instructions - before->instructions, cost->accesses - before->accesses,
                                   cost->misses - before->misses, cost->last_misses - before->last_misses});
  }
}

static void settle_the_frames_of(struct thread *thread) {
  for (UWord i = 0; i < thread->depth; i++) {
    settle(&thread->frames[i], &thread->cost, False);
    thread->frames[i].cost_before = thread->cost;
  }
}

static void restart_the_frames(void) {
  for (UWord i = 0; i < now.depth; i++) {
    now.frames[i].cost_before = now.cost;
  }
}

static inline void pop(void) {
  struct frame *frame = &now.frames[--now.depth];
  now.level = now.depth > 0 ? frame[-1].level : NO_LEVEL;
  settle(frame, &now.cost, True);
  if (UNLIKELY(frame->target == 0)) {
    now.is_searching = False;
    set_the_state(now.state);
  }
}

static inline void push(struct instruction *site, Addr target, Addr level) {
  if (UNLIKELY(now.depth == now.capacity)) {
    now.capacity = 2 * now.capacity + 64;
    now.frames = VG_(realloc)(NAME, now.frames, now.capacity * sizeof *now.frames);
  }
  now.frames[now.depth++] = (struct frame){site, target, level, now.cost};
  now.level = level;
}

static void on_a_return(Addr stack) {
  while (now.level <= stack && now.depth > 0) {
    pop();
  }
}

/* The rest is only called while the thread is counted. */

/* What Ranksum's own library calls is charged to the instruction that has called the library. */
static void on_a_call(struct instruction *site, Addr target, Addr stack) {
  Addr level = stack + RETURN_ADDRESS;
  if (UNLIKELY(now.level <= level)) {
    on_a_return(level);
  }
  push(site != NULL || now.depth == 0 ? site : now.frames[now.depth - 1].site, target, level);
}

static void on_a_jump(struct instruction *site, Addr target, Addr stack) {
  if (!edge_of(site, target, True)->is_a_call) {
    return;
  }
  /* Functions that jump to each other in a circle must not pile up frames. */
  Addr level = stack + RETURN_ADDRESS;
  on_a_return(level - 1);
  for (UWord depth = now.depth; depth > 0 && now.frames[depth - 1].level == level; depth--) {
    if (now.frames[depth - 1].target == target) {
      while (now.depth > depth) {
        pop();
      }
      return;
    }
  }
  push(site, target, level);
}

/* The innermost call goes on to another address. The caller pays for the stub. */
static void on_a_stub(struct segment *stub, Addr target) {
  struct frame *frame = &now.frames[now.depth - 1];
  if (frame->site != NULL && stub->length > 0 && stub->runs > 0) {
    stub->runs--;
    for (UInt i = 0; i < stub->length; i++) {
      add(&frame->site->more, take_the_cost(&stub->instructions[i], 1));
    }
    frame->cost_before = now.cost;
  }
  frame->target = target;
}

static void on_a_search_of_the_environment(Addr stack) {
  push(NULL, 0, stack + RETURN_ADDRESS);
  now.is_searching = True;
  set_the_state(now.state);
}
