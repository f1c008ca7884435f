/* Proves that no read and no write has gone past the library. The kernel keeps its own counts for each
 * thread, which must not exceed what the library has seen that thread ask for. */

/* The child of a vfork shares this memory, and must leave it alone. */
static long own_process;

static int is_own_process(void) {
  return DIRECTLY(getpid) == own_process;
}

enum direction { IN, OUT };

struct traffic {
  uint64_t calls[2];
  uint64_t bytes[2];
};

/* A thread without an entry has asked for nothing. */
#define MOST_THREADS 4096
static struct thread {
  int id;
  struct traffic most;
} threads[MOST_THREADS];

/* Takes the calls of a thread that finds no room. */
static struct thread nobody;
static int is_crowded;
static PER_THREAD struct thread *own_entry;

static struct traffic escaped;
static int is_unaudited;

static struct thread *entry_of_thread(int id) {
  for (int i = 0; i < MOST_THREADS; i++) {
    if (__atomic_load_n(&threads[i].id, __ATOMIC_ACQUIRE) == id) {
      return &threads[i];
    }
  }
  return NULL;
}

/* An entry is free again when its thread is gone. */
static struct thread *enter_thread(int id) {
  struct thread *known = entry_of_thread(id);
  for (int i = 0; i < 2 * MOST_THREADS && known == NULL; i++) {
    struct thread *entry = &threads[i % MOST_THREADS];
    int former = entry->id;
    if ((former == 0 || (i >= MOST_THREADS && DIRECTLY(tgkill, DIRECTLY(getpid), former, 0) == -ESRCH)) &&
        __sync_bool_compare_and_swap(&entry->id, former, id)) {
      entry->most = (struct traffic){{0}};
      known = entry;
    }
  }
  is_crowded |= known == NULL;
  return known != NULL ? known : &nobody;
}

/* Comes before a call, since another thread may be comparing. What was too much is taken back afterwards. */
static void expect(enum direction way, long calls, long bytes) {
  if (own_entry == NULL && !is_own_process()) {
    return;
  }
  own_entry = own_entry != NULL ? own_entry : enter_thread(DIRECTLY(gettid));
  __atomic_add_fetch(&own_entry->most.calls[way], calls, __ATOMIC_RELAXED);
  __atomic_add_fetch(&own_entry->most.bytes[way], bytes, __ATOMIC_RELAXED);
}

static long expected_read(long descriptor, char *to, long most) {
  expect(IN, 1, most);
  long length = DIRECTLY(read, descriptor, (long)to, most);
  expect(IN, 0, (length > 0 ? length : 0) - most);
  return length;
}

static int ask_the_kernel(int id, struct traffic *found) {
  char text[512];
  snprintf(text, sizeof text, "/proc/self/task/%d/io", id);
  long file = DIRECTLY(openat, AT_FDCWD, (long)text, O_RDONLY | O_CLOEXEC);
  long length = file < 0 ? 0 : expected_read(file, text, sizeof text - 1);
  DIRECTLY(close, file);
  text[length > 0 ? length : 0] = '\0';
  uint64_t *in_order[] = {&found->bytes[IN], &found->bytes[OUT], &found->calls[IN], &found->calls[OUT]};
  char *at = text;
  for (int i = 0; i < 4; i++) {
    if ((at = strchr(at, ':')) == NULL) {
      return 0;
    }
    *in_order[i] = strtoull(at + 1, &at, 10);
  }
  /* The kernel counts this very read only afterwards. */
  if (id == own_entry->id) {
    found->calls[IN]++;
    found->bytes[IN] += length;
  }
  return 1;
}

/* What a thread has done so far is beyond doubt. */
static void trust_thread(int id) {
  struct traffic so_far;
  if (ask_the_kernel(id, &so_far)) {
    enter_thread(id)->most = so_far;
  }
}

static void raise_by_excess(uint64_t *sum, uint64_t counted, const uint64_t *most) {
  uint64_t seen = __atomic_load_n(most, __ATOMIC_RELAXED);
  __atomic_add_fetch(sum, counted > seen ? counted - seen : 0, __ATOMIC_RELAXED);
}

static void audit_thread(int id) {
  static const struct thread idle;
  struct traffic counted;
  if (!ask_the_kernel(id, &counted)) {
    is_unaudited |= id == DIRECTLY(gettid);
    return;
  }
  const struct thread *thread = entry_of_thread(id);
  if (thread == NULL && !is_crowded) {
    thread = &idle;
  }
  for (int way = IN; way <= OUT && thread != NULL; way++) {
    raise_by_excess(&escaped.calls[way], counted.calls[way], &thread->most.calls[way]);
    raise_by_excess(&escaped.bytes[way], counted.bytes[way], &thread->most.bytes[way]);
  }
}

static void for_each_thread(void (*action)(int)) {
  char entries[1024] __attribute__((aligned(8)));
  long folder = DIRECTLY(openat, AT_FDCWD, (long)"/proc/self/task", O_RDONLY | O_CLOEXEC);
  is_unaudited |= folder < 0;
  for (long length; (length = DIRECTLY(getdents64, folder, (long)entries, sizeof entries)) > 0;) {
    for (long at = 0; at < length; at += ((struct dirent64 *)(entries + at))->d_reclen) {
      int id = atoi(entries + at + offsetof(struct dirent64, d_name));
      if (id > 0) {
        action(id);
      }
    }
  }
  DIRECTLY(close, folder);
}
