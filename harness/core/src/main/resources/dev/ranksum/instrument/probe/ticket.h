/* No rank goes unseen. Where one is awaited, a ticket is left, which spoils the profile unless the rank
 * takes it away. A rank's wrapper leaves one until MPI starts. In a whole test, a launcher gets one
 * until the gate is in a rank. A program that the gate cannot count leaves one for good. */

#define TICKET "RANKSUM_PROBE_TICKET"

/* Which child of which child this process is, such as 2.1.3. That orders the jobs of a test in the
 * same way on each run, also if they run side by side. */
#define LINEAGE "RANKSUM_PROBE_LINEAGE"
#define LONGEST_NUMBER sizeof ".4294967295"
static char lineage[512];
static unsigned children;

/* Whether this process is a launcher or one of its helpers, whose ticket stands for all that it starts. */
static int is_in_a_launcher;

static void prepare(void);

static void count_a_child(void) {
  __atomic_add_fetch(&children, 1, __ATOMIC_RELAXED);
}

/* A line of descent that has no more room stays as it is. */
static void add_the_last_child(char *line) {
  if (strlen(lineage) + LONGEST_NUMBER < sizeof lineage) {
    sprintf(line + strlen(line), ".%u", children);
  }
}

static void become_a_child(void) {
  add_the_last_child(lineage);
  children = 0;
}

static int leave(char *path, const char *kind, const char *subject, const char *rest) {
  char line[3 * PATH_MAX];
  int file = -1;
  errno = EEXIST;
  for (int number = 1; *ranksum_gate.folder != '\0' && file < 0 && errno == EEXIST; number++) {
    snprintf(path, PATH_MAX, "%s/ranksum-probe.%s-%d-%d.txt", ranksum_gate.folder, kind, (int)getpid(), number);
    file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  }
  snprintf(line, sizeof line, "ranksum-probe %s %.*s %.*s\n", kind, (int)strcspn(subject, "\r\n"), subject,
           (int)strcspn(rest, "\r\n"), rest);
  int is_written = file >= 0 && write(file, line, strlen(line)) == (ssize_t)strlen(line);
  return file >= 0 && close(file) == 0 && is_written;
}

/* Tells a rank that waits inside MPI_Init from one that the probe has not entered. */
static void stamp_the_ticket(void) {
  static const char line[] = "entered\n";
  int file = open(ranksum_gate.ticket, O_WRONLY | O_APPEND | O_CLOEXEC);
  if (file >= 0) {
    (void)!write(file, line, strlen(line));
    close(file);
  }
}

static void miss(const char *subject, const char *reason) {
  char path[PATH_MAX];
  int is_told = leave(path, "unseen", name_of(subject), reason);
  /* A launcher that has passed on only some variables still has its ticket. */
  if (ranksum_gate.is_whole_test || *ranksum_gate.folder == '\0') {
    return;
  }
  if (!is_told) {
    dprintf(STDERR_FILENO, "ranksum probe error: %s %s\n", subject, reason);
  }
  /* MPICH's launcher would leave the other ranks waiting in MPI_Init for this one. */
  if (getenv("PMI_FD") != NULL) {
    static const char request[] = "cmd=abort exitcode=1\n";
    send(atoi(getenv("PMI_FD")), request, strlen(request), MSG_NOSIGNAL);
  }
  _exit(1);
}

static int is_a_launcher(const char *real) {
  return is_among(real, LAUNCHERS DAEMONS) ||
         (is_among(real, REMOTE) &&
          !is_of_the_project(real, ranksum_gate.folder, setting("RANKSUM_SOURCE"), ranksum_gate.wrapper));
}

static void look_at_this_program(int has_a_shared_mpi) {
  char real[PATH_MAX];
  is_in_a_launcher = realpath("/proc/self/exe", real) != NULL && is_a_launcher(real);
  if (!is_in_a_launcher && ranking() != NULL) {
    unlink(ranksum_gate.ticket);
  }
  if (!is_in_a_launcher && !has_a_shared_mpi) {
    struct contents file = map_file("/proc/self/exe");
    struct contents constants = section_of(file, ".rodata");
    constants = constants.size > 0 ? constants : file;
    if (holds_an_mpi(constants) && mentions(constants, "MPI_Init")) {
      miss(program_invocation_name, "has MPI linked statically, so the probe cannot count its calls. Link it dynamically.");
    }
    unmap_file(file);
  }
}

/* A program without MPI that asks whether there is one would take the gate for it. */
static int asks_for_an_mpi(struct contents file) {
  struct contents names = section_of(file, ".dynstr");
  struct contents symbols = section_of(file, ".dynsym");
  if (mentions(names, "libmpi")) {
    return 0;
  }
  for (size_t at = 0; at + sizeof(ElfW(Sym)) <= symbols.size; at += sizeof(ElfW(Sym))) {
    const ElfW(Sym) *symbol = part_of(symbols, at, sizeof *symbol);
    if (symbol->st_shndx == SHN_UNDEF && ELF64_ST_BIND(symbol->st_info) == STB_WEAK && symbol->st_name < names.size &&
        (starts_with(names.bytes + symbol->st_name, "MPI_") || starts_with(names.bytes + symbol->st_name, "PMPI_"))) {
      return 1;
    }
  }
  struct contents constants = section_of(file, ".rodata");
  return mentions(names, "dlsym") && memmem(constants.bytes, constants.size, "MPI_Init", sizeof "MPI_Init") != NULL;
}

static int start(struct request request) {
  char found[PATH_MAX];
  char real[PATH_MAX];
  char place[sizeof LINEAGE + sizeof lineage];
  char ticket[sizeof TICKET + PATH_MAX] = TICKET "=";
  char *own[] = {place, NULL, NULL};
  prepare();
  count_a_child();
  sprintf(place, LINEAGE "=%s", lineage);
  add_the_last_child(place);

  const char *path = file_of(request, found);
  struct contents file = map_file(path != NULL ? path : "");
  int is_machine_code = is_elf(file);
  /* The loader would complain of a library with words of another size. */
  int is_followed = !is_machine_code || header_of(file) != NULL;
  if (is_machine_code && realpath(path, real) != NULL && is_a_launcher(real)) {
    if (ranksum_gate.is_whole_test && !is_in_a_launcher && !is_among(real, DAEMONS) && !only_answers(request.words) &&
        leave(ticket + strlen(ticket), "launched", name_of(path),
              "started no rank that the probe could enter. Ranks must be linked dynamically, get the launcher's "
              "environment, and see the case's folder.")) {
      own[1] = ticket;
    }
    /* A container may lack the gate's file, or the C library that it needs. */
    is_followed &= !ranksum_gate.is_whole_test || !is_among(real, CONTAINERS);
  } else if (is_machine_code && !is_dynamic(file) && holds_an_mpi(file)) {
    miss(path, "is a static binary, which the probe cannot enter. Link it dynamically.");
  } else if (is_machine_code && (!is_followed || is_privileged(path)) && mentions(file, "libmpi")) {
    miss(path, "is setuid, has capabilities or is built for another architecture, so the probe cannot enter it.");
  } else if (ranksum_gate.is_whole_test && asks_for_an_mpi(file)) {
    miss(path, "looks for an MPI while it runs, so it runs without the probe.");
    is_followed = 0;
  }
  unmap_file(file);
  return carry_out(request, is_followed, own);
}
