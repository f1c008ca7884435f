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

#include "posix.h"
