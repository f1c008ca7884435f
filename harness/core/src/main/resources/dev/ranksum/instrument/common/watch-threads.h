/* What the kernel tells of this process's own threads, and of its job. It needs no ptrace. */

#define MOST_THREADS 1024

/* Ends with a zero, and is empty if the file cannot be read. Returns its length. */
static size_t read_text(char *text, size_t size, const char *format, long number) {
  char path[64];
  snprintf(path, sizeof path, format, number);
  int file = syscall(SYS_openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC);
  ssize_t length = file >= 0 ? syscall(SYS_read, file, text, size - 1) : 0;
  if (file >= 0) {
    syscall(SYS_close, file);
  }
  length = length > 0 ? length : 0;
  text[length] = '\0';
  return length;
}

struct threads {
  /* Beyond MOST_THREADS if they are not all known. */
  int count;
  pid_t ids[MOST_THREADS];
};

static void list_threads(struct threads *threads) {
  DIR *folder = opendir("/proc/self/task");
  threads->count = folder != NULL ? 0 : MOST_THREADS + 1;
  for (struct dirent *entry; threads->count <= MOST_THREADS && (entry = readdir(folder)) != NULL;) {
    if (atoi(entry->d_name) > 0 && threads->count++ < MOST_THREADS) {
      threads->ids[threads->count - 1] = atoi(entry->d_name);
    }
  }
  if (folder != NULL) {
    closedir(folder);
  }
}

static int has_thread(const struct threads *threads, pid_t id) {
  for (int i = 0; i < threads->count && i < MOST_THREADS; i++) {
    if (threads->ids[i] == id) {
      return 1;
    }
  }
  return 0;
}

struct activity {
  int is_asleep;
  tally ticks;
  /* How often it has given up the processor, and how often it has lost it. */
  tally pauses, preemptions;
};

static tally number_after(const char *text, const char *label) {
  const char *found = strstr(text, label);
  return found != NULL ? strtoull(found + strlen(label), NULL, 10) : 0;
}

static struct activity activity_of(pid_t thread) {
  char text[8192];
  char state = '?';
  tally user = 0, system = 0;
  read_text(text, sizeof text, "/proc/self/task/%ld/stat", thread);
  if (strrchr(text, ')') != NULL) {
    sscanf(strrchr(text, ')'), ") %c %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %llu %llu", &state, &user, &system);
  }
  read_text(text, sizeof text, "/proc/self/task/%ld/status", thread);
  return (struct activity){state == 'S', user + system, number_after(text, "\nvoluntary_ctxt_switches:"),
                           number_after(text, "\nnonvoluntary_ctxt_switches:")};
}

/* Whether only another thread of this process can wake it: it waits without a time limit for a lock or a
 * condition of the process's own, or for a thread's end. */
static int needs_another_thread(pid_t thread, const struct threads *all) {
  char text[256];
  long call;
  tally operation, value, limit;
  read_text(text, sizeof text, "/proc/self/task/%ld/syscall", thread);
  return sscanf(text, "%ld %*x %llx %llx %llx", &call, &operation, &value, &limit) == 4 && call == SYS_futex &&
         limit == 0 && ((operation & FUTEX_CMD_MASK) == FUTEX_WAIT || (operation & FUTEX_CMD_MASK) == FUTEX_WAIT_BITSET) &&
         ((operation & FUTEX_PRIVATE_FLAG) != 0 || has_thread(all, (pid_t)value));
}

/* The same for all ranks of a job and for no other, or 0 if the launcher does not tell. MPICH's tells its
 * helpers, whose command lines differ only from --proxy-id on. */
static tally id_of_the_job(int ranks) {
  static const char *const names[][2] = {
      {"PMIX_NAMESPACE"}, {"FLUX_JOB_ID"}, {"PALS_APID"}, {"SLURM_STEP_ID", "SLURM_JOB_ID"}};
  char line[4096];
  struct ucred helper;
  socklen_t size = sizeof helper;
  if (ranks == 1) {
    return mixed(gethostname(line, sizeof line) == 0 ? mixed_with_bytes(0, line, strlen(line)) : 0, getpid());
  }
  if (getenv("PMI_FD") != NULL && getsockopt(atoi(getenv("PMI_FD")), SOL_SOCKET, SO_PEERCRED, &helper, &size) == 0) {
    size_t length = read_text(line, sizeof line, "/proc/%ld/cmdline", helper.pid);
    const char *from = memmem(line, length, "--control-port", strlen("--control-port"));
    const char *to = memmem(line, length, "--proxy-id", strlen("--proxy-id"));
    if (from != NULL && to > from) {
      return mixed_with_bytes(0, from, to - from);
    }
  }
  for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
    if (getenv(names[i][0]) != NULL) {
      const char *more = names[i][1] != NULL ? getenv(names[i][1]) : NULL;
      snprintf(line, sizeof line, "%s %s", getenv(names[i][0]), more != NULL ? more : "");
      return mixed_with_bytes(0, line, strlen(line));
    }
  }
  return 0;
}
