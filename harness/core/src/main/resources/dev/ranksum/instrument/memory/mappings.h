/* The memory that a program maps by itself, of which any part may be unmapped. */

/* By falling address, which is the order in which the kernel hands them out. */
static struct {
  int lock;
  size_t count, room;
  struct block *all;
} mappings;

/* The index of the first that starts below an address. */
static size_t first_below(uintptr_t address) {
  size_t low = 0;
  for (size_t high = mappings.count; low < high;) {
    size_t middle = (low + high) / 2;
    mappings.all[middle].address < address ? (high = middle) : (low = middle + 1);
  }
  return low;
}

static void enter_a_mapping(struct block mapping) {
  if (mappings.count == mappings.room) {
    struct block *more = take_pages((mappings.room = 2 * mappings.room + 1024) * sizeof mapping);
    if (mappings.count > 0) {
      memcpy(more, mappings.all, mappings.count * sizeof mapping);
      release_pages(mappings.all, mappings.count * sizeof mapping);
    }
    mappings.all = more;
  }
  struct block *place = mappings.all + first_below(mapping.address);
  memmove(place + 1, place, (mappings.all + mappings.count++ - place) * sizeof mapping);
  *place = mapping;
}

/* Returns whether any of the range was the program's. */
static int cut_out(uintptr_t start, uintptr_t end) {
  int has_cut = 0;
  for (size_t i; (i = first_below(end)) < mappings.count && mappings.all[i].address + mappings.all[i].size > start; has_cut = 1) {
    struct block whole = mappings.all[i];
    struct block below = whole;
    struct block above = whole;
    memmove(mappings.all + i, mappings.all + i + 1, (--mappings.count - i) * sizeof whole);
    below.size = larger(start - whole.address, 0);
    above.size = larger(whole.address + whole.size - end, 0);
    above.address = end;
    if (below.size > 0) {
      enter_a_mapping(below);
    }
    if (above.size > 0) {
      enter_a_mapping(above);
    }
    count_a_release(&whole, (tally)whole.size - below.size - above.size, 1 - (below.size > 0) - (above.size > 0));
  }
  return has_cut;
}

static int cut_out_pages(const void *start, size_t size) {
  return cut_out((uintptr_t)start, ((uintptr_t)start + size + getpagesize() - 1) & -(uintptr_t)getpagesize());
}

/* Addresses are cut out before they are given back, since another thread may get them at once. */
static int begin_a_change(void) {
  int counts = is_counting();
  if (counts) {
    is_busy++;
    take_lock(&mappings.lock);
  }
  return counts;
}

static void end_a_change(void) {
  release_lock(&mappings.lock);
  is_busy--;
}

static void note_a_mapping(const void *start, size_t size, struct cursor caller) {
  is_busy++;
  if (is_for_the_program(caller)) {
    struct block mapping = count_a_block((uintptr_t)start, size, caller);
    take_lock(&mappings.lock);
    cut_out((uintptr_t)start, (uintptr_t)start + size);
    enter_a_mapping(mapping);
    release_lock(&mappings.lock);
  }
  is_busy--;
}

/* MPI looks these functions up by name and rewrites them, to learn which memory goes away. It must find
 * the C library's. So these have only the version that programs are linked with, which dlsym passes over. */
#if defined(__x86_64__)
#define IN_PLACE_OF(symbol, function) __asm__(".symver " #function "," #symbol "@GLIBC_2.2.5");
#else
#define IN_PLACE_OF(symbol, function) __asm__(".symver " #function "," #symbol "@GLIBC_2.17");
#endif

IN_PLACE_OF(mmap, map_memory)
IN_PLACE_OF(mmap64, map_memory)
IN_PLACE_OF(munmap, unmap_memory)
IN_PLACE_OF(mremap, remap_memory)
IN_PLACE_OF(sbrk, move_the_break)

/* Addresses that are only reserved are no memory. */
void *map_memory(void *wanted, size_t size, int protection, int flags, int file, off_t offset) {
  void *start = NEXT(mmap)(wanted, size, protection, flags, file, offset);
  if (start != MAP_FAILED && (flags & MAP_FIXED) != 0 && begin_a_change()) {
    cut_out_pages(start, size);
    end_a_change();
  }
  if (start != MAP_FAILED && (flags & MAP_ANONYMOUS) != 0 && protection != PROT_NONE && is_counting()) {
    note_a_mapping(start, size, CALLER);
  }
  return start;
}

int unmap_memory(void *start, size_t size) {
  if ((uintptr_t)start % getpagesize() == 0 && size > 0 && begin_a_change()) {
    cut_out_pages(start, size);
    end_a_change();
  }
  return NEXT(munmap)(start, size);
}

void *remap_memory(void *before, size_t size_before, size_t size, int flags, void *wanted) {
  int was_the_programs = 0;
  if (begin_a_change()) {
    was_the_programs = cut_out_pages(before, size_before);
    end_a_change();
  }
  void *start = NEXT(mremap)(before, size_before, size, flags, wanted);
  int error = errno;
  if (was_the_programs) {
    note_a_mapping(start != MAP_FAILED ? start : before, start != MAP_FAILED ? size : size_before, CALLER);
  }
  errno = error;
  return start;
}

void *move_the_break(intptr_t change) {
  char *before = NEXT(sbrk)(change);
  if (before != (void *)-1 && change > 0 && is_counting()) {
    note_a_mapping(before, change, CALLER);
  } else if (before != (void *)-1 && change < 0 && begin_a_change()) {
    cut_out((uintptr_t)(before + change), (uintptr_t)before);
    end_a_change();
  }
  return before;
}
