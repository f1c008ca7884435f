/* The malloc family. "new" and Fortran's "allocate" end here too. */

static struct {
  void *(*malloc)(size_t);
  void *(*calloc)(size_t, size_t);
  void *(*realloc)(void *, size_t);
  void (*free)(void *);
} real;

/* The loader may allocate while it looks those up. */
static char first_memory[1 << 14] __attribute__((aligned(16)));

static int is_first_memory(const void *block) {
  return (uintptr_t)block - (uintptr_t)first_memory < sizeof first_memory;
}

static void *take_first_memory(size_t size) {
  static size_t used;
  if (size >= sizeof first_memory - used) {
    return NULL;
  }
  void *block = first_memory + used;
  used += (size + 16) & -16;
  return block;
}

static inline int has_the_real_ones(void) {
  static int is_looking;
  if (__builtin_expect(real.malloc == NULL, 0) && !is_looking) {
    is_looking = 1;
    real.free = dlsym(RTLD_NEXT, "free");
    real.calloc = dlsym(RTLD_NEXT, "calloc");
    real.realloc = dlsym(RTLD_NEXT, "realloc");
    real.malloc = dlsym(RTLD_NEXT, "malloc");
  }
  return real.malloc != NULL;
}

/* The C library's function that gives a stream its buffer. The size depends on the file system, and on
 * whether the launcher gives its ranks a terminal or a pipe. */
static struct {
  uintptr_t start, size;
} buffering;

static void find_the_buffers_of_streams(void) {
#ifdef __GLIBC__
  Dl_info found;
  const ElfW(Sym) *symbol = NULL;
  void *start = dlsym(RTLD_NEXT, "_IO_file_doallocate");
  if (start != NULL && dladdr1(start, &found, (void **)&symbol, RTLD_DL_SYMENT) && symbol != NULL) {
    buffering.start = (uintptr_t)start;
    buffering.size = symbol->st_size;
  }
  dlerror();
#endif
}

static PER_THREAD int was_called;

static void *counted(void *block, size_t size, struct cursor caller) {
  was_called = 1;
  if (block != NULL && is_counting() && caller.address - buffering.start >= buffering.size) {
    is_busy++;
    if (is_for_the_program(caller)) {
      enter_a_block(count_a_block((uintptr_t)block, size, caller));
    }
    is_busy--;
  }
  return block;
}

void *malloc(size_t size) {
  return has_the_real_ones() ? counted(real.malloc(size), size, CALLER) : take_first_memory(size);
}

void *calloc(size_t count, size_t size) {
  return has_the_real_ones() ? counted(real.calloc(count, size), count * size, CALLER) : take_first_memory(count * size);
}

void free(void *block) {
  if (!is_first_memory(block) && has_the_real_ones()) {
    if (is_counting()) {
      is_busy++;
      note_a_free(block);
      is_busy--;
    }
    real.free(block);
  }
}

void *realloc(void *block, size_t size) {
  if (is_first_memory(block) || !has_the_real_ones()) {
    size_t most = block == NULL ? 0 : first_memory + sizeof first_memory - (char *)block;
    void *copy = has_the_real_ones() ? real.malloc(size) : take_first_memory(size);
    return copy == NULL || block == NULL ? copy : memmove(copy, block, size < most ? size : most);
  } else if (!is_counting()) {
    return real.realloc(block, size);
  }
  struct block before;
  is_busy++;
  int is_listed = withdraw(block, &before);
  void *result = real.realloc(block, size);
  if (is_listed) {
    note_a_resizing(&before, result, size);
  }
  is_busy--;
  return counted(result, size, CALLER);
}

void *aligned_alloc(size_t alignment, size_t size) {
  return counted(NEXT(aligned_alloc)(alignment, size), size, CALLER);
}

void *memalign(size_t alignment, size_t size) {
  return counted(NEXT(memalign)(alignment, size), size, CALLER);
}

void *valloc(size_t size) {
  return counted(NEXT(valloc)(size), size, CALLER);
}

void *pvalloc(size_t size) {
  return counted(NEXT(pvalloc)(size), size, CALLER);
}

int posix_memalign(void **block, size_t alignment, size_t size) {
  int error = NEXT(posix_memalign)(block, alignment, size);
  counted(error == 0 ? *block : NULL, size, CALLER);
  return error;
}
