/* Counts a program's use of files as the kernel sees it. The C library calls its own functions directly,
 * so no preloaded definition could stand before them. Its system calls are redirected instead. */
#include "preload/base.h"

#include <dirent.h>
#include <stddef.h>
#include <sys/uio.h>

/* Each part builds on those before it. */
#include "redirect.h"
#include "kinds.h"
#include "audit.h"
#include "files.h"
#include "paths.h"
#include "calls.h"

#define THE_PROGRAMS_LIBRARIES "libc.so libc-2 libpthread librt. librt-2 liburing. libaio. "
#define TOOLS "ld-linux ld-2 libasan. libtsan. liblsan. libubsan. libclang_rt. "

#define MOST_TOOLS 8
static struct dl_phdr_info tools[MOST_TOOLS];
static int tool_count;

static PER_THREAD int calls_seen;

static int on_call(struct call *call) {
  struct kind kind = kinds[call->number];
  for (int i = 0; i < tool_count; i++) {
    if (holds(&tools[i], call->site)) {
      return handle_a_tool(call, kind);
    }
  }
  int error = errno;
  const struct call *outer = this_call;
  calls_seen++;
  this_call = call;
  int is_made = handle(call, kind);
  this_call = outer;
  errno = error;
  return is_made;
}

static int redirect_if_listed(struct dl_phdr_info *library, size_t size, void *unused) {
  const char *name = name_of(library->dlpi_name);
  if (begins_like_one_of(name, TOOLS) && tool_count < MOST_TOOLS) {
    tools[tool_count++] = *library;
    return redirect(library);
  }
  return begins_like_one_of(name, THE_PROGRAMS_LIBRARIES) ? redirect(library) : 0;
}

/* Each of these fails, and does nothing. */
static int sees_every_kind_of_call(void) {
#define IS_SEEN(call) (calls_seen = 0, (call) != 0 || 1) && __atomic_load_n(&calls_seen, __ATOMIC_SEQ_CST) > 0
  char byte = 0;
  struct stat status;
  struct iovec piece = {&byte, 1};
  return IS_SEEN(open("", O_RDONLY)) && IS_SEEN(fopen("", "r")) && IS_SEEN(fopen("", "rc")) && IS_SEEN(read(-1, &byte, 1)) &&
         IS_SEEN(pread(-1, &byte, 1, 0)) && IS_SEEN(readv(-1, &piece, 1)) && IS_SEEN(write(-1, &byte, 1)) &&
         IS_SEEN(pwrite(-1, &byte, 1, 0)) && IS_SEEN(writev(-1, &piece, 1)) && IS_SEEN(fsync(-1)) && IS_SEEN(fdatasync(-1)) &&
         IS_SEEN(stat("", &status)) && IS_SEEN(unlink("")) && IS_SEEN(dup2(-1, -1)) && IS_SEEN(close(-1)) &&
         IS_SEEN(syscall(SYS_fsync, -1));
}

/* The kernel's own counts would not show these requests either. */
static const char *why_not(struct contents file) {
  return mentions(section_of(file, ".strtab"), "io_uring_queue_init") && !mentions(section_of(file, ".dynstr"), "liburing.")
             ? "has liburing linked statically, and the requests in its queue cannot be seen."
             : NULL;
}

static const char *begin(void) {
  own_process = DIRECTLY(getpid);
  learn_the_folders();
  /* Whether these are pipes or terminals depends on the launcher, and decides how they are buffered. */
  for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
    set_state(descriptor, STREAM);
  }
  for (int number = 0; number < NUMBERS; number++) {
    if (kinds[number].action != IGNORE) {
      want(number);
    }
  }
  if (dl_iterate_phdr(redirect_if_listed, NULL) != 0) {
    return "may not change its own copy of the C library's code. A security policy such as SELinux's forbids that, or its memory is used up.";
  }
  for_each_thread(trust_thread);
  return sees_every_kind_of_call() ? NULL : "has a C library whose system calls cannot be redirected. That takes glibc.";
}

static void forget(void) {
  own_process = DIRECTLY(getpid);
  for (unsigned i = FIRST_FILE; i < end_of_the_files(); i++) {
    memset(files[i].counts, 0, sizeof files[i].counts);
  }
  memset(holdings, 0, (highest_descriptor + 1) * sizeof *holdings);
  escaped = (struct traffic){{0}};
  has_submitted = 0;
  own_entry = NULL;
  trust_thread(own_process);
}

static void refuse_what_escaped(void) {
  char reason[512];
  if (has_submitted) {
    refuse(program_invocation_name, "hands its requests to the kernel in a queue, with io_uring or libaio, where they cannot be seen.");
  } else if ((escaped.calls[IN] | escaped.calls[OUT] | escaped.bytes[IN] | escaped.bytes[OUT]) != 0) {
    snprintf(reason, sizeof reason,
             "makes system calls past the C library, as Go and code in assembly do. The kernel has counted at least %llu bytes "
             "read and %llu bytes written that were not seen.",
             (unsigned long long)escaped.bytes[IN], (unsigned long long)escaped.bytes[OUT]);
    refuse(program_invocation_name, reason);
  }
}

/* Returns whether there were any to write. */
static int say_counts(const char *word, int number, const tally *counts) {
  static const tally none[MEASURES];
  if (memcmp(counts, none, sizeof none) == 0) {
    return 0;
  }
  say("%s %d", word, number);
  for (int i = 0; i < MEASURES; i++) {
    say(" %lld", counts[i]);
  }
  say("\n");
  return 1;
}

/* Writes "blocks SIZE", "file NUMBER COUNTS..." with a line "named NAME" after it, and "from STACK COUNTS...". */
static void report(void) {
  struct stat status = {0};
  DIRECTLY(fstat, record.file, (long)&status);
  say("blocks %ld\n", (long)status.st_blksize);
  for_each_thread(audit_thread);
  refuse_what_escaped();
  if (is_unaudited || is_crowded) {
    say("unaudited\n");
  }
  for (unsigned i = FIRST_FILE; i < end_of_the_files(); i++) {
    const char *name = files[i].name != NULL ? files[i].name : "(further files)";
    if (say_counts("file", i, files[i].counts)) {
      say("named %.*s\n", (int)strcspn(name, "\r\n"), name);
    }
  }
  FOR_EACH_STACK(stack) {
    say_counts("from", stack->number, stack->counts);
  }
}

static const struct instrument instrument = {.why_not = why_not, .begin = begin, .report = report, .forget = forget};

/* Each library calls this before its constructors, which may use files and start threads. */
void __gmon_start__(void) {
  if (environ != NULL) {
    enter();
  }
}
