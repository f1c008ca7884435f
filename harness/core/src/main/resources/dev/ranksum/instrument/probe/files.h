/* The sizes of MPI-IO's requests, and the POSIX calls beneath them. */

#define REQUEST_CLASSES 4

enum operation { OPEN, CLOSE, READ, WRITE, SEEK, FLUSH, WAIT_FOR_IO, OPERATIONS };

static const char *const operation_names[] = {"open", "close", "read", "write", "seek", "flush", "wait"};
static const tally request_bounds[REQUEST_CLASSES - 1] = {4 << 10, 64 << 10, 256 << 10};

static struct file_function {
  tally sizes[REQUEST_CLASSES];
  struct totals posix[OPERATIONS];
} file_functions[FUNCTIONS - ID_File_open];

static struct file_function *file_function(enum function function) {
  return &file_functions[function - ID_File_open];
}

#define TRANSFERRED \
  MOVED;            \
  classify(file_function(call.function)->sizes, request_bounds, REQUEST_CLASSES - 1, call.bytes)

static int is_in_file_function(void) {
  return this_thread.call != NULL && this_thread.call->function >= ID_File_open;
}

/* MPI also reads and writes sockets while it is in a collective file function. */
static int is_file(int descriptor) {
  struct stat facts;
  return fstat(descriptor, &facts) == 0 && S_ISREG(facts.st_mode);
}

static void count_posix(enum operation operation, tally began) {
  struct totals *posix = &file_function(this_thread.call->function)->posix[operation];
  __atomic_add_fetch(&posix->calls, 1, __ATOMIC_RELAXED);
  __atomic_add_fetch(&posix->nanoseconds, now() - began, __ATOMIC_RELAXED);
}

#define FORWARD(symbol, operation, condition, arguments)                 \
  static void *next;                                                     \
  __typeof__(&posix_##symbol) real = next_definition(&next, #symbol);    \
  if (!is_in_file_function() || !(condition)) {                          \
    return real arguments;                                               \
  }                                                                      \
  tally began = now();                                                   \
  __typeof__(real arguments) result = real arguments;                    \
  count_posix(operation, began);                                         \
  return result

/* The assembler name keeps these clear of what the C library's headers make of each function. */
#define POSIX(result, symbol, operation, condition, parameters, arguments) \
  result posix_##symbol parameters __asm__(#symbol);                       \
  result posix_##symbol parameters {                                       \
    FORWARD(symbol, operation, condition, arguments);                      \
  }

#define POSIX_OPEN(symbol)                                                               \
  int posix_##symbol(const char *path, int flags, ...) __asm__(#symbol);                 \
  int posix_##symbol(const char *path, int flags, ...) {                                 \
    va_list rest;                                                                        \
    va_start(rest, flags);                                                               \
    int mode = flags & O_CREAT || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(rest, int) : 0; \
    va_end(rest);                                                                        \
    FORWARD(symbol, OPEN, 1, (path, flags, mode));                                       \
  }

#define POSIX_HERE(symbol, operation, length) \
  POSIX(ssize_t, symbol, operation, is_file(fd), (int fd, void *data, length size), (fd, data, size))
#define POSIX_AT(symbol, operation, length, offset) \
  POSIX(ssize_t, symbol, operation, 1, (int fd, void *data, length size, offset at), (fd, data, size, at))
#define POSIX_OF_FILE(symbol, operation) POSIX(int, symbol, operation, is_file(fd), (int fd), (fd))

POSIX_OPEN(open)
POSIX_OPEN(open64)
POSIX_OF_FILE(close, CLOSE)
POSIX_OF_FILE(fsync, FLUSH)
POSIX_OF_FILE(fdatasync, FLUSH)
POSIX_HERE(read, READ, size_t)
POSIX_HERE(readv, READ, int)
POSIX_HERE(write, WRITE, size_t)
POSIX_HERE(writev, WRITE, int)
POSIX_AT(pread, READ, size_t, long)
POSIX_AT(pread64, READ, size_t, int64_t)
POSIX_AT(preadv, READ, int, long)
POSIX_AT(preadv64, READ, int, int64_t)
POSIX_AT(pwrite, WRITE, size_t, long)
POSIX_AT(pwrite64, WRITE, size_t, int64_t)
POSIX_AT(pwritev, WRITE, int, long)
POSIX_AT(pwritev64, WRITE, int, int64_t)
POSIX(long, lseek, SEEK, 1, (int fd, long at, int whence), (fd, at, whence))
POSIX(int64_t, lseek64, SEEK, 1, (int fd, int64_t at, int whence), (fd, at, whence))
POSIX(int, aio_read, READ, 1, (void *block), (block))
POSIX(int, aio_write, WRITE, 1, (void *block), (block))
POSIX(int, aio_suspend, WAIT_FOR_IO, 1, (void *blocks, int count, void *limit), (blocks, count, limit))
