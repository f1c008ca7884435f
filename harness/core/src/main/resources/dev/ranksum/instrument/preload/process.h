/* Which processes count, and the record that each leaves in the case's folder. A record is begun when its
 * process starts, so that one which is killed is missed. A program that cannot be counted leaves a
 * refusal. A launcher leaves one too, until one of its ranks takes it away. */

#define PARENT PREFIX "PARENT"
#define TICKET PREFIX "TICKET"

static struct {
  char path[PATH_MAX];
  /* The process that it belongs to; 0 until it is begun. */
  pid_t process;
  int rank, ranks, is_of_a_fork, is_of_python;
  int file, has_failed;
  size_t length;
  char text[1 << 15];
} record;

static int is_in_a_launcher;

/* The program may change its environment, but these texts stay where the kernel has put them. */
static void learn_the_settings(void) {
  if (environ != NULL && case_folder == NULL) {
    owner_of_the_thread = FOR_THE_PROGRAM;
    explains = getenv(PREFIX "EXPLAINS") != NULL;
    source_folder = getenv("RANKSUM_SOURCE") != NULL ? getenv("RANKSUM_SOURCE") : "";
    wrapper = getenv("RANKSUM_WRAP") != NULL ? getenv("RANKSUM_WRAP") : "";
    case_folder = getenv("RANKSUM_FOLDER") != NULL ? getenv("RANKSUM_FOLDER") : "";
  }
}

static void flush_the_record(void) {
  for (size_t done = 0; done < record.length && !record.has_failed;) {
    long written = syscall(SYS_write, record.file, record.text + done, record.length - done);
    record.has_failed = written == 0 || (written < 0 && errno != EINTR);
    done += written > 0 ? written : 0;
  }
  record.length = 0;
}

/* Adds to the record, up to half of its buffer at a time. */
static void say(const char *format, ...) {
  enum { LONGEST = sizeof record.text / 2 };
  va_list rest;
  va_start(rest, format);
  int length = vsnprintf(record.text + record.length, LONGEST, format, rest);
  va_end(rest);
  record.length += length < 0 ? 0 : length < LONGEST ? length : LONGEST - 1;
  if (record.length >= LONGEST) {
    flush_the_record();
  }
}

/* Creates a file of its own in the case's folder, or returns -1. The buffer has PATH_MAX bytes. The file's
 * name tells of a process that is killed before it has written anything. */
static int create_a_file(char *path) {
  const char *name = name_of(program_invocation_name);
  int length = strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_+-.");
  int file = -1;
  errno = EEXIST;
  for (int number = 1; *case_folder != '\0' && file < 0 && errno == EEXIST; number++) {
    snprintf(path, PATH_MAX, "%s/ranksum-" INSTRUMENT ".%d-%d-%d.%s.%.*s.txt", case_folder, record.rank, (int)getpid(), number,
             record.is_of_a_fork ? "fork" : "program", length < 100 ? length : 100, name);
    file = syscall(SYS_openat, AT_FDCWD, path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  }
  return file;
}

static int leave_a_refusal(char *path, const char *program, const char *reason) {
  char text[2 * PATH_MAX];
  int file = create_a_file(path);
  snprintf(text, sizeof text, "ranksum-" INSTRUMENT " 1\nrefused %.*s %s\n", (int)strcspn(name_of(program), "\r\n"),
           name_of(program), reason);
  return file >= 0 && (syscall(SYS_write, file, text, strlen(text)) > 0) & (syscall(SYS_close, file) == 0);
}

/* The reason goes on after the program's name, and ends with a full stop. */
static void refuse(const char *program, const char *reason) {
  char path[PATH_MAX];
  leave_a_refusal(path, program, reason);
}

static void write_the_record(int file, int has_ended) {
  record.file = file;
  record.length = record.has_failed = 0;
  say("ranksum-" INSTRUMENT " 1\nprogram %.*s\nrank %d %d\n", (int)strcspn(program_invocation_name, "\r\n"),
      program_invocation_name, record.rank, record.ranks);
  if (record.is_of_a_fork) {
    say("fork\n");
  } else if (*setting(PARENT) != '\0') {
    say("parent %s\n", setting(PARENT));
  }
  if (record.is_of_python) {
    say(*setting("RANKSUM_WHOLE_TEST") != '\0' ? "python in a test\n" : "python\n");
  }
  if (has_ended) {
    say_the_stacks();
    instrument.report();
    say("end\n");
  }
  flush_the_record();
  syscall(SYS_close, file);
}

static void begin_the_record(void) {
  is_busy++;
  if (record.is_of_a_fork) {
    await_the_termination();
  }
  record.process = getpid();
  write_the_record(create_a_file(record.path), 0);
  is_busy--;
}

/* The child of a vfork shares the memory, and has no record. A signal may come while the counts are changing. */
static void end_the_record(void) {
  if (is_counted && record.process == getpid() && !is_busy) {
    int error = errno;
    is_busy++;
    /* No other thread may write the record meanwhile, or add a stack that it would not list. */
    take_lock(&stack_lock);
    write_the_record(syscall(SYS_openat, AT_FDCWD, record.path, O_WRONLY | O_TRUNC | O_CLOEXEC), 1);
    release_lock(&stack_lock);
    is_busy--;
    errno = error;
  }
}

/* When MPI aborts a job, it is a matter of chance whether a rank gets to its exit before it is killed. */
static void end_unless_aborted(struct cursor caller) {
  struct search search = {FOR_THE_PROGRAM, NULL};
  if (is_counted && record.process == getpid() && !is_busy) {
    is_busy++;
    walk_from(caller, look_for_the_owner, &search);
    is_busy--;
  }
  if (search.owner != FOR_MPI) {
    end_the_record();
  }
}

/* The C library writes what is left in its buffers only after this. Only glibc passes the status. */
static void at_the_very_end(void *unused, int status) {
  if (is_counted && record.process != 0) {
#ifdef __GLIBC__
    /* This is what exit does next. Unlike fflush, it does not wait for a thread that reads a stream. */
    fcloseall();
#endif
  }
  end_unless_aborted(CALLER);
#ifdef __GLIBC__
  if (status != 0 && is_counted && record.ranks > 1 && record.process == getpid() && !record.is_of_a_fork) {
    wait_for_the_other_ranks(record.ranks);
  }
#endif
}

void _exit(int code) {
  end_unless_aborted(CALLER);
  NEXT(_exit)(code);
  __builtin_unreachable();
}

void _Exit(int code) {
  _exit(code);
}

/* The handlers of libraries that have started earlier run between these. In the child they would meet
 * locks whose threads are gone, so they do not count. */
static void begin_a_fork(void) {
  is_busy++;
}

static void end_a_fork(void) {
  is_busy--;
}

static void become_a_child(void) {
  int error = errno;
  storage_lock = stack_lock = 0;
  FOR_EACH_STACK(stack) {
    memset(stack->counts, 0, sizeof stack->counts);
  }
  if (instrument.forget != NULL) {
    instrument.forget();
  }
  record.is_of_a_fork = 1;
  if (is_counted && record.process != 0) {
    begin_the_record();
  }
  end_a_fork();
  errno = error;
}

static int is_ignored(const char *path) {
  char word[NAME_MAX + 3];
  snprintf(word, sizeof word, "/%s/", name_of(path));
  return strstr(setting(PREFIX "IGNORE"), word) != NULL;
}

static int is_a_launcher(const char *real) {
  return is_among(real, LAUNCHERS DAEMONS) || (is_among(real, REMOTE) && !is_in_the_project(real, case_folder, source_folder, wrapper));
}

/* Libraries ask the system's programs about the machine, and how often is not the program's affair. */
static int is_a_helper(const char *real, int has_a_counted_parent) {
  return has_a_counted_parent && ranking() == NULL && !is_among(real, PYTHONS) &&
         begins_like_one_of(real, "/bin/ /sbin/ /usr/bin/ /usr/sbin/ ");
}

static int is_to_be_counted(const char *path, const char *real, int has_a_counted_parent) {
  if (*case_folder == '\0' || is_ignored(path) || is_ignored(real) || is_a_launcher(real)) {
    return 0;
  }
  return is_in_the_project(real, case_folder, source_folder, wrapper) ||
         !(is_among(real, SCRIPTING) || is_a_tool(path, real) || is_a_helper(real, has_a_counted_parent));
}

static const char *why_it_cannot_be_entered(const char *path, struct contents file) {
  struct contents constants = section_of(file, ".rodata");
  if (header_of(file) == NULL || is_privileged(path)) {
    return "is setuid, has capabilities or is built for another architecture, so no library can be preloaded into it.";
  } else if (!is_dynamic(file)) {
    return "is a static binary, so no library can be preloaded into it. Link it dynamically.";
  } else if (!mentions(section_of(file, ".dynstr"), "libmpi") && holds_an_mpi(constants) && mentions(constants, "MPI_Init")) {
    return "has MPI linked statically, so what MPI does cannot be told from the program's own. Link it dynamically.";
  }
  return instrument.why_not != NULL ? instrument.why_not(file) : NULL;
}

/* A container may lack this library's file, or the C library that it needs. */
static int start(struct request request) {
  char found[PATH_MAX];
  char real[PATH_MAX];
  char parent[sizeof PARENT + NAME_MAX + 1];
  char ticket[sizeof TICKET + PATH_MAX] = TICKET "=";
  char *own[] = {NULL, NULL, NULL};
  int is_a_parent = is_counted && record.process != 0 && !is_in_a_launcher;
  learn_the_settings();
  is_busy++;
  if (is_a_parent) {
    snprintf(own[0] = parent, sizeof parent, PARENT "=%s", record.is_of_a_fork ? setting(PARENT) : name_of(record.path));
  }
  const char *path = file_of(request, found);
  struct contents file = map_file(path != NULL ? path : "");
  int is_followed = !is_elf(file) || header_of(file) != NULL;
  const char *reason = NULL;
  if (!is_elf(file) || realpath(path, real) == NULL || is_ignored(path)) {
    is_followed &= path == NULL || !is_ignored(path);
  } else if (is_a_launcher(real)) {
    if (!is_in_a_launcher && !is_among(real, DAEMONS) && !only_answers(request.words) && !any_mentions(request.words, wrapper) &&
        leave_a_refusal(ticket + strlen(ticket), path,
                        "started no rank that could be entered. Put \"$RANKSUM_WRAP\" between the launcher and the program. "
                        "The ranks must see the case's folder.")) {
      own[is_a_parent] = ticket;
    }
    is_followed &= !is_among(real, CONTAINERS);
  } else if ((reason = why_it_cannot_be_entered(path, file)) != NULL) {
    is_followed = 0;
    if (is_to_be_counted(path, real, is_a_parent || *setting(PARENT) != '\0')) {
      refuse(path, reason);
    }
  }
  unmap_file(file);
  is_busy--;
  if (path != NULL && request.way != SPAWN && request.way != SPAWNP) {
    /* A fork that becomes another program has only prepared that. */
    record.is_of_a_fork && record.process == getpid() ? (void)syscall(SYS_unlinkat, AT_FDCWD, record.path, 0) : end_the_record();
  }
  return carry_out(request, is_followed, own);
}

extern int __cxa_atexit(void (*)(void *, int), void *, void *);

/* An instrument may call this earlier. */
static __attribute__((constructor)) void enter(void) {
  static int has_entered;
  if (has_entered) {
    return;
  }
  has_entered = 1;
  int error = errno;
  char real[PATH_MAX];
  is_busy++;
  learn_the_settings();
  start_following(environ);
  look_up_all();
  if (realpath("/proc/self/exe", real) == NULL) {
    snprintf(real, sizeof real, "%s", program_invocation_name);
  }
  is_in_a_launcher = is_a_launcher(real);
  if (ranking() != NULL) {
    record.rank = atoi(getenv(ranking()->rank));
    record.ranks = getenv(ranking()->size) != NULL ? atoi(getenv(ranking()->size)) : 0;
    if (!is_in_a_launcher && *setting(TICKET) != '\0') {
      unlink(setting(TICKET));
    }
  }
  is_counted = is_to_be_counted(program_invocation_name, real, *setting(PARENT) != '\0');
  const char *reason = is_counted && instrument.begin != NULL ? instrument.begin() : NULL;
  if (reason != NULL) {
    refuse(program_invocation_name, reason);
    is_counted = 0;
  }
  if (is_counted) {
    pthread_atfork(begin_a_fork, end_a_fork, become_a_child);
    /* It belongs to no library and is registered before the loader's own, so it runs after all destructors. */
    __cxa_atexit(at_the_very_end, NULL, NULL);
    record.is_of_python = is_among(real, PYTHONS) && await_the_interpreter();
    if (!record.is_of_python) {
      begin_the_record();
    }
  }
  is_busy--;
  errno = error;
}
