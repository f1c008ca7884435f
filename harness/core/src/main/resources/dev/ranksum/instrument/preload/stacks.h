/* The stacks of events, each kept once. Ranksum finds the first frame in the project's own source. */

#define DEEPEST_STACK 48

/* Beyond this many, a stack is only its innermost frames. */
#define MOST_STACKS 100000
#define SHORT_STACK 4

static struct stack {
  struct stack *next;
  uint64_t hash;
  /* From 1, as a record has it. */
  int number;
  /* The instrument's own counts. */
  tally counts[12];
  int depth;
  /* The innermost first. */
  struct frame *frames[];
} *stacks[1 << 15];

static int stack_count;
static int stack_lock;

#define FOR_EACH_STACK(one)                                                       \
  for (struct stack **list = stacks; list < stacks + sizeof stacks / sizeof *stacks; list++) \
    for (struct stack *one = FIRST_OF(list); one != NULL; one = one->next)

struct path {
  int depth;
  struct frame *frames[DEEPEST_STACK];
};

/* A recursion would give a stack for each way through it. */
static inline void extend(struct path *path, struct frame *frame) {
  for (int i = path->depth - 1; i >= 0 && i >= path->depth - SHORT_STACK; i--) {
    if (path->frames[i] == frame) {
      return;
    }
  }
  path->frames[path->depth++] = frame;
}

/* A path ends with a parallel region, since only one of the threads has that region's callers. Python's
 * own frames are many, and tell nothing. */
static inline int add_to_the_path(struct frame *frame, void *state) {
  struct path *path = state;
  if (frame->object == NULL || frame->party == OF_OPENMP || (frame->object->is_python && python_depth > 0)) {
    return 0;
  }
  if ((frame->party == OF_A_LIBRARY || frame->party == OF_THE_EXECUTABLE) && frame->rule.way != OUTERMOST) {
    extend(path, frame);
  }
  return path->depth < DEEPEST_STACK;
}

static struct frame *line_of(struct python_call call) {
  int line = PyFrame_GetLineNumber(call.frame);
  line = line < 0 ? 0 : line;
  /* No code lies at the address of an object. */
  uintptr_t key = (uintptr_t)call.function;
  struct frame **list = list_of_frames(key + line);
  struct frame *frame = FIRST_OF(list);
  while (frame != NULL && (frame->address != key || frame->place != (uintptr_t)line)) {
    frame = frame->next;
  }
  if (frame == NULL) {
    frame = take_for_good(sizeof *frame);
    *frame = (struct frame){.address = key, .object = call.function, .place = line};
    PUBLISH(list, frame);
  }
  return frame;
}

static struct stack *find_stack(struct stack **list, uint64_t hash, const struct path *path) {
  struct stack *stack = FIRST_OF(list);
  while (stack != NULL && (stack->hash != hash || stack->depth != path->depth ||
                           memcmp(stack->frames, path->frames, path->depth * sizeof *path->frames) != 0)) {
    stack = stack->next;
  }
  return stack;
}

static struct stack *kept_stack(struct path *path) {
  uint64_t hash = 0;
  for (int i = 0; i < path->depth; i++) {
    hash = scattered((hash ^ hash >> 32) + (uintptr_t)path->frames[i]);
  }
  struct stack **list = &stacks[hash >> 49];
  struct stack *stack = find_stack(list, hash, path);
  if (stack == NULL && stack_count >= MOST_STACKS && path->depth > SHORT_STACK) {
    path->depth = SHORT_STACK;
    return kept_stack(path);
  } else if (stack == NULL) {
    take_lock(&stack_lock);
    if ((stack = find_stack(list, hash, path)) == NULL) {
      stack = take_for_good(sizeof *stack + path->depth * sizeof *path->frames);
      stack->hash = hash;
      stack->number = ++stack_count;
      stack->depth = path->depth;
      memcpy(stack->frames, path->frames, path->depth * sizeof *path->frames);
      PUBLISH(list, stack);
    }
    release_lock(&stack_lock);
  }
  return stack;
}

/* With an empty cursor, it has only the lines of Python. */
static inline struct stack *stack_of(struct cursor caller) {
  struct path path;
  path.depth = 0;
  walk_from(caller, add_to_the_path, &path);
  for (int i = python_depth - 1; i >= 0 && path.depth < DEEPEST_STACK; i--) {
    extend(&path, line_of(python_calls[i]));
  }
  return kept_stack(&path);
}

/* Writes "place ADDRESS OBJECT" for each frame, which numbers them from 1, and "stack NUMBER PLACES...". */
static void say_the_stacks(void) {
  int places = 0;
  FOR_EACH_STACK(stack) {
    for (int i = 0; i < stack->depth; i++) {
      stack->frames[i]->number = 0;
    }
  }
  FOR_EACH_STACK(stack) {
    for (int i = 0; i < stack->depth; i++) {
      struct frame *frame = stack->frames[i];
      if (frame->number == 0) {
        frame->number = ++places;
        say("place %lx %.*s\n", (unsigned long)frame->place, (int)strcspn(frame->object->name, "\r\n"), frame->object->name);
      }
    }
    say("stack %d", stack->number);
    for (int i = 0; i < stack->depth; i++) {
      say(" %d", stack->frames[i]->number);
    }
    say("\n");
  }
}
