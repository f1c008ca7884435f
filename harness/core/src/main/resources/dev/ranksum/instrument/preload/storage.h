/* Memory and locks that need nothing of the program's. */

static __attribute__((noinline)) void wait_a_moment(int tries) {
  int error = errno;
  tries < 100 ? sched_yield() : syscall(SYS_nanosleep, &(struct timespec){.tv_nsec = 100000}, NULL);
  errno = error;
}

static inline void take_lock(int *lock) {
  for (int tries = 0; __atomic_exchange_n(lock, 1, __ATOMIC_ACQUIRE) != 0; tries += tries < 100) {
    wait_a_moment(tries);
  }
}

static inline void release_lock(int *lock) {
  __atomic_store_n(lock, 0, __ATOMIC_RELEASE);
}

static void *allocated(void *memory) {
  if (memory == NULL) {
    dprintf(STDERR_FILENO, "ranksum " INSTRUMENT " error: out of memory\n");
    abort();
  }
  return memory;
}

/* Filled with zeros. */
static void *take_pages(size_t size) {
  long start = syscall(SYS_mmap, NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0L);
  return allocated(start == -1 ? NULL : (void *)start);
}

static inline void release_pages(void *start, size_t size) {
  syscall(SYS_munmap, start, size);
}

static int storage_lock;

/* Filled with zeros, and kept until the process ends. */
static void *take_for_good(size_t size) {
  enum { SUPPLY = 1 << 18 };
  static char *unused;
  static size_t left;
  size = (size + 15) & -16;
  take_lock(&storage_lock);
  if (size > left) {
    left = size > SUPPLY ? size : SUPPLY;
    unused = take_pages(left);
  }
  void *taken = unused;
  unused += size;
  left -= size;
  release_lock(&storage_lock);
  return taken;
}

static char *kept_text(const char *text) {
  return strcpy(take_for_good(strlen(text) + 1), text);
}

/* Puts an item at the start of a list that other threads read without a lock. */
#define PUBLISH(list, item)                                                                         \
  do {                                                                                              \
    (item)->next = __atomic_load_n(list, __ATOMIC_RELAXED);                                         \
  } while (!__atomic_compare_exchange_n(list, &(item)->next, item, 0, __ATOMIC_RELEASE, __ATOMIC_RELAXED))

#define FIRST_OF(list) __atomic_load_n(list, __ATOMIC_ACQUIRE)

static inline uint64_t scattered(uint64_t key) {
  return key * 0x9E3779B97F4A7C15ULL;
}
