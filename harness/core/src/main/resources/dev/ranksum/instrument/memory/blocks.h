/* The program's live blocks, by address. Neighbours in the heap are neighbours in the table, so a large
 * heap costs no more for each block than a small one. Threads have their own parts of the heap, and so
 * seldom meet in one shard. */

struct block {
  uintptr_t address;
  uint64_t size : 64 - ACCOUNT_BITS, account : ACCOUNT_BITS;
  uint32_t born;
  /* Of its shard's blocks, of which the first is never used. */
  uint32_t next;
  /* NULL unless the launch explains. */
  struct stack *stack;
};

static inline struct block count_a_block(uintptr_t address, size_t size, struct cursor caller) {
  struct account *own = own_account();
  struct block block = {address, size, own->number, __atomic_load_n(&era, __ATOMIC_RELAXED)};
  charge(own, size);
  follow_the_course(own);
  if (explains) {
    add_to_the_site(block.stack = stack_of(caller), size, 1);
    __atomic_add_fetch(&block.stack->counts[IN_LARGE_BLOCKS], if_large(size), __ATOMIC_RELAXED);
  }
  return block;
}

/* Its bytes still count. */
static inline void leave_out_the_allocation(const struct block *block) {
  own_account()->done.allocations--;
  if (block->stack != NULL) {
    __atomic_add_fetch(&block->stack->counts[LEFT_OUT], 1, __ATOMIC_RELAXED);
  }
}

/* A part of a mapping may go, which leaves as many blocks or one more. */
static inline void count_a_release(const struct block *block, tally bytes, int blocks) {
  struct account *own = own_account();
  credit(own, bytes, blocks, block->account, block->born);
  follow_the_course(own);
  if (block->stack != NULL) {
    add_to_the_site(block->stack, -bytes, -blocks);
  }
}

static struct shard {
  int lock;
  /* It has as many lists as it has room for blocks. */
  uint32_t room, used, unused;
  uint32_t *lists;
  struct block *blocks;
} __attribute__((aligned(64))) shards[64];

static inline struct shard *shard_of(uintptr_t address) {
  return &shards[scattered(address >> 22) >> 58];
}

static inline uint32_t *list_of(const struct shard *shard, uintptr_t address) {
  return &shard->lists[((address >> 5) + (scattered(address >> 14) >> 32)) & (shard->room - 1)];
}

/* All of its blocks are in use. */
static __attribute__((noinline)) void enlarge(struct shard *shard) {
  size_t before = shard->room;
  size_t room = before == 0 ? 1024 : 2 * before;
  if (before == 0) {
    shard->blocks = take_pages(room * sizeof *shard->blocks);
    shard->used = 1;
  } else {
    long moved = syscall(SYS_mremap, shard->blocks, before * sizeof *shard->blocks, room * sizeof *shard->blocks, MREMAP_MAYMOVE);
    shard->blocks = allocated(moved == -1 ? NULL : (void *)moved);
    release_pages(shard->lists, before * sizeof *shard->lists);
  }
  shard->lists = take_pages(room * sizeof *shard->lists);
  shard->room = room;
  for (uint32_t i = 1; i < shard->used; i++) {
    uint32_t *list = list_of(shard, shard->blocks[i].address);
    shard->blocks[i].next = *list;
    *list = i;
  }
}

/* Returns whether the shard had the block. The caller has its lock. */
static inline int take_out(struct shard *shard, uintptr_t address, struct block *found) {
  uint32_t *link = list_of(shard, address);
  while (*link != 0 && shard->blocks[*link].address != address) {
    link = &shard->blocks[*link].next;
  }
  uint32_t number = *link;
  if (number != 0) {
    *found = shard->blocks[number];
    *link = found->next;
    shard->blocks[number].next = shard->unused;
    shard->unused = number;
  }
  return number != 0;
}

/* A block that is still listed at that address has been freed past this library. */
static inline void enter_a_block(struct block block) {
  struct shard *shard = shard_of(block.address);
  struct block former;
  take_lock(&shard->lock);
  if (shard->unused == 0 && shard->used == shard->room) {
    enlarge(shard);
  }
  int had_one = take_out(shard, block.address, &former);
  uint32_t number = shard->unused != 0 ? shard->unused : shard->used++;
  uint32_t *list = list_of(shard, block.address);
  shard->unused = shard->unused != 0 ? shard->blocks[number].next : 0;
  block.next = *list;
  shard->blocks[*list = number] = block;
  release_lock(&shard->lock);
  if (had_one) {
    count_a_release(&former, former.size, 1);
  }
}

/* Whether it is the program's. This comes before the block is freed, since another thread may get it at once. */
static inline int withdraw(const void *address, struct block *found) {
  struct shard *shard = shard_of((uintptr_t)address);
  if (address == NULL || __atomic_load_n(&shard->room, __ATOMIC_RELAXED) == 0) {
    return 0;
  }
  take_lock(&shard->lock);
  int is_listed = take_out(shard, (uintptr_t)address, found);
  release_lock(&shard->lock);
  return is_listed;
}

static inline void note_a_free(const void *address) {
  struct block block;
  if (withdraw(address, &block)) {
    count_a_release(&block, block.size, 1);
    if (holds_a_label(address, block.size)) {
      leave_out_the_allocation(&block);
    }
  }
}

/* After a block has been withdrawn and resized. A failure has left it as it was. */
static inline void note_a_resizing(const struct block *before, const void *result, size_t size) {
  if (result == NULL && size > 0) {
    enter_a_block(*before);
  } else {
    count_a_release(before, before->size, 1);
  }
}

static inline int is_for_the_program(struct cursor caller) {
  enum owner owner = owner_of(caller);
  if (explains && (owner == FOR_MPI || owner == FOR_AN_INSTRUMENT) && sites.end == 0) {
    walk_from(caller, look_for_the_end, NULL);
  }
  return owner == FOR_THE_PROGRAM;
}
