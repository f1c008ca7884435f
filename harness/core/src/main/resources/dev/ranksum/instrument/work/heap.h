/* Takes the place of Python's allocator for small objects. What that executes depends on how full its
 * pools are, and so on every import and on whether a module came from a cache. Nothing in this library
 * is counted. */

enum { GRAIN = 16, LARGEST_BLOCK = 512, POOL = 1 << 14, POOLS = 1 << 16 };

static char *heap;
static unsigned pools_in_use;

/* The size of each pool's blocks, in grains. */
static unsigned char grains_of[POOLS];

/* By size. Each free block points to the next. */
static PER_THREAD void *free_blocks[LARGEST_BLOCK / GRAIN + 1];

#pragma GCC push_options
#pragma GCC optimize("O2")

/* 0 for a block of Python's own allocator. */
static size_t size_of_block(const char *block) {
  size_t pool = ((size_t)block - (size_t)heap) / POOL;
  return pool < POOLS ? grains_of[pool] * GRAIN : 0;
}

/* NULL if it is too large, or the heap is full. */
static void *take_block(size_t size) {
  if (size == 0 || size > LARGEST_BLOCK) {
    return NULL;
  }
  size_t grains = (size + GRAIN - 1) / GRAIN;
  unsigned pool;
  if (free_blocks[grains] == NULL && pools_in_use < POOLS &&
      (pool = __atomic_fetch_add(&pools_in_use, 1, __ATOMIC_RELAXED)) < POOLS) {
    grains_of[pool] = grains;
    for (size_t i = POOL / (grains * GRAIN); i-- > 0;) {
      void **block = (void **)(heap + (size_t)pool * POOL + i * grains * GRAIN);
      *block = free_blocks[grains];
      free_blocks[grains] = block;
    }
  }
  void **block = free_blocks[grains];
  if (block != NULL) {
    free_blocks[grains] = *block;
  }
  return block;
}

/* The context of each of these is Python's own allocator. */

static void *allocate(void *context, size_t size) {
  struct allocator *own = context;
  void *block = take_block(size);
  return block != NULL ? block : own->allocate(own->context, size);
}

static void *allocate_zeros(void *context, size_t count, size_t size) {
  struct allocator *own = context;
  void *block = take_block(count * size);
  return block != NULL ? memset(block, 0, count * size) : own->allocate_zeros(own->context, count, size);
}

static void release(void *context, void *block) {
  struct allocator *own = context;
  size_t grains = size_of_block(block) / GRAIN;
  if (grains > 0) {
    *(void **)block = free_blocks[grains];
    free_blocks[grains] = block;
  } else {
    own->release(own->context, block);
  }
}

static void *reallocate(void *context, void *block, size_t size) {
  struct allocator *own = context;
  size_t old = size_of_block(block);
  if (old == 0) {
    return block == NULL ? allocate(context, size) : own->reallocate(own->context, block, size);
  }
  void *fresh = size <= old ? block : allocate(context, size);
  if (fresh != NULL && fresh != block) {
    memcpy(fresh, block, old);
    release(context, block);
  }
  return fresh;
}

#pragma GCC pop_options

/* A Python without the global lock finds its objects through its own allocator, and keeps that. */
static void replace_the_allocator(const char *version) {
  static struct allocator owns[OF_OBJECTS + 1];
  heap = mmap(NULL, (size_t)POOLS * POOL, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (heap == MAP_FAILED || strstr(version, "free-threading") != NULL) {
    return;
  }
  for (int domain = OF_BUFFERS; domain <= OF_OBJECTS; domain++) {
    PyMem_GetAllocator(domain, &owns[domain]);
    PyMem_SetAllocator(domain, &(struct allocator){&owns[domain], allocate, allocate_zeros, reallocate, release});
  }
}
