/* A rank's log of events, as the Java package instrument.events reads it. The file is mapped, so that it
 * holds every event also after a crash or a kill. All of this needs the lock. */

/* The first byte of a record. A zero ends the log. The second byte has the record's flags. */
enum event { SITE = 1, TYPE, COMMUNICATOR, FORGOTTEN, THREAD, SEND, RECEIVE, PROBE, CLAIM, COLLECTIVE, OTHER, WAITS,
             FREE, MISUSE, UNFOLLOWED, END, CLOCK, PRICE };

/* What later becomes of an operation is written into its record, so that a reader need not look ahead. */
enum { CANCELLING = 1, CANCELLED = 2, FAILED = 4, UNORDERED = 8, CLAIMED_LATER = 16, IN_DOUBT = 32 };
enum { RETURNED = 1 };

/* Where the numbers of the header are. Each has 8 bytes. */
enum { RANK_AT = 24, RANKS_AT = 32, JOB_AT = 40, BEGAN_AT = 48, LAST_SWITCH_AT = 56, ERROR_AT = 64, HEADER = 72 };

#define FIRST_WINDOW (1 << 16)
#define LARGEST_WINDOW (1 << 20)

static struct {
  int file;
  int is_open;
  /* Whether it has events of more than one thread. */
  int has_threads;
  /* The part of the file that is mapped. */
  unsigned char *window;
  tally start;
  tally size;
  /* Where the next record goes. */
  tally end;
  unsigned char *record;
  size_t length;
  size_t room;
} journal;

static void amend(tally offset, tally value, int bytes) {
  unsigned char text[8];
  for (int i = 0; i < bytes; i++) {
    text[i] = value >> 8 * i;
  }
  if (journal.is_open && offset >= journal.start) {
    memcpy(journal.window + (offset - journal.start), text, bytes);
  } else if (journal.is_open && pwrite(journal.file, text, bytes, offset) != bytes) {
    journal.is_open = 0;
  }
}

/* The space is taken first, since a write to a mapping of a full disk would kill the program. */
static void move_the_window(void) {
  tally start = journal.end & -(tally)FIRST_WINDOW;
  tally size = journal.size == 0 ? FIRST_WINDOW : journal.size < LARGEST_WINDOW ? 2 * journal.size : LARGEST_WINDOW;
  while (start + size <= journal.end + journal.length) {
    size *= 2;
  }
  int error;
  while ((error = posix_fallocate(journal.file, start, size)) == EINTR) {
  }
  void *window = error != 0 ? MAP_FAILED : mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, journal.file, start);
  if (window == MAP_FAILED) {
    amend(ERROR_AT, 1, 1);
    journal.is_open = 0;
    return;
  }
  if (journal.window != NULL) {
    munmap(journal.window, journal.size);
  }
  journal.window = window;
  journal.start = start;
  journal.size = size;
}

static __attribute__((noinline)) void make_room(void) {
  journal.room = 2 * journal.room + 256;
  journal.record = allocated(realloc(journal.record, journal.room));
}

static inline void put_byte(int byte) {
  if (journal.length == journal.room) {
    make_room();
  }
  journal.record[journal.length++] = byte;
}

/* Seven bits a byte, the lowest first. */
static inline void put(tally number) {
  for (; number > 127; number >>= 7) {
    put_byte(number | 128);
  }
  put_byte(number);
}

static void put_text(const char *text) {
  put(strlen(text));
  for (; *text != '\0'; text++) {
    put_byte(*text);
  }
}

static void put_zeros(int count) {
  while (count-- > 0) {
    put_byte(0);
  }
}

static void begin(enum event event, int flags) {
  journal.length = 0;
  put_byte(event);
  put_byte(flags);
}

/* Returns the record's offset. Its first byte comes last, so that a kill leaves no half of a record. */
static tally commit(void) {
  tally offset = journal.end;
  if (journal.is_open && offset + journal.length >= journal.start + journal.size) {
    move_the_window();
  }
  if (journal.is_open) {
    unsigned char *to = journal.window + (offset - journal.start);
    memcpy(to + 1, journal.record + 1, journal.length - 1);
    __atomic_store_n(to, journal.record[0], __ATOMIC_RELEASE);
    journal.end += journal.length;
  }
  return offset;
}

static void set_flags(tally record, int flags) {
  amend(record + 1, flags, 1);
}

static void log_number(enum event event, tally number) {
  begin(event, 0);
  put(number);
  commit();
}

static void open_the_log(void) {
  static const char signature[RANK_AT] = "ranksum-events 1\n";
  static int is_tried;
  char path[PATH_MAX + 64];
  if (is_tried) {
    return;
  }
  is_tried = 1;
  errno = EEXIST;
  for (int number = 1; !journal.is_open && errno == EEXIST; number++) {
#ifdef RANKSUM_CLOCK
    snprintf(path, sizeof path, "%s", number == 1 ? host.path : "");
#else
    snprintf(path, sizeof path, "%s/ranksum-safety.%d-%d.events", ranksum_gate.folder, (int)getpid(), number);
#endif
    journal.file = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    journal.is_open = journal.file >= 0;
  }
  journal.length = 0;
  for (int i = 0; i < RANK_AT; i++) {
    put_byte(signature[i]);
  }
  put_zeros(HEADER - RANK_AT);
  put_text(ranksum_gate.lineage);
  put_text(program_invocation_short_name);
  commit();
  amend(BEGAN_AT, nanoseconds(CLOCK_REALTIME) / 1000, 8);
  if (!journal.is_open) {
    ranksum_gate.miss(program_invocation_name, "cannot map a file for its events into memory. Each rank must be able to "
                                               "write to the case's folder.");
  }
}

/* The order of one thread's events is the program's. */
static void name_this_thread(void) {
  static int threads;
  static int last = 1;
  static __thread __attribute__((tls_model("initial-exec"))) int own;
  if (is_threaded && own == 0) {
    own = ++threads;
  }
  if (is_threaded && own != last) {
    last = own;
    journal.has_threads = 1;
    log_number(THREAD, own - 1);
    amend(LAST_SWITCH_AT, journal.end, 8);
  }
}
