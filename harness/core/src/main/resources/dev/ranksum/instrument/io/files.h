/* The counts of each file, and the file behind each descriptor. Signal handlers use files too, so
 * nothing here takes a lock or uses the heap. */

enum measure { OPENS, READS, WRITES, SYNCS, METADATA, BYTES_READ, BYTES_WRITTEN, BYTES_MAPPED, NEVER_CLOSED, MEASURES };

/* What is known of a descriptor. From FIRST_FILE on, it is an index in files. */
enum {
  UNKNOWN,
  /* A pipe, a socket, a device, or one of the three standard streams. */
  STREAM,
  /* A file that does not count. */
  FOREIGN,
  FIRST_FILE,
  MOST_FILES = 4096,
  /* Added if each write waits for the disk. */
  SYNCHRONOUS = 1 << 15
};

/* The first stands for all that find no room. */
static struct file {
  const char *name;
  tally counts[MEASURES];
} files[MOST_FILES];

static unsigned file_count = FIRST_FILE + 1;

static int file_named(const char *name) {
  static uint16_t by_hash[2 * MOST_FILES];
  static char names[MOST_FILES * 256];
  static size_t names_length;
  unsigned hash = 0;
  size_t size = 1;
  for (const char *at = name; *at != '\0'; at++, size++) {
    hash = (hash ^ (unsigned char)*at) * 16777619;
  }
  for (unsigned added = 0;; hash++) {
    uint16_t *slot = &by_hash[hash % (2 * MOST_FILES)];
    if (__atomic_load_n(slot, __ATOMIC_ACQUIRE) == 0) {
      if (added == 0) {
        size_t end = __atomic_add_fetch(&names_length, size, __ATOMIC_RELAXED);
        if (end > sizeof names || (added = __atomic_fetch_add(&file_count, 1, __ATOMIC_RELAXED)) >= MOST_FILES) {
          return FIRST_FILE;
        }
        files[added].name = memcpy(names + end - size, name, size);
      }
      __sync_bool_compare_and_swap(slot, 0, added);
    }
    if (strcmp(files[*slot].name, name) == 0) {
      return *slot;
    }
  }
}

static unsigned end_of_the_files(void) {
  return file_count < MOST_FILES ? file_count : MOST_FILES;
}

/* Linux's usual limit. A descriptor beyond it is looked at anew each time. */
static uint16_t descriptors[1 << 20];
static unsigned highest_descriptor;

static int state_of(unsigned descriptor) {
  return descriptor < sizeof descriptors / sizeof *descriptors ? descriptors[descriptor] : UNKNOWN;
}

static void set_state(unsigned descriptor, int state) {
  if (descriptor < sizeof descriptors / sizeof *descriptors && descriptors[descriptor] != state) {
    descriptors[descriptor] = state;
    for (unsigned seen; (seen = highest_descriptor) < descriptor;) {
      __sync_bool_compare_and_swap(&highest_descriptor, seen, descriptor);
    }
  }
}
