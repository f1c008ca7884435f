/* No rank goes unseen. Its wrapper leaves a ticket, which fails the case unless the probe takes it
 * away when MPI starts. A program that a rank starts where the probe cannot follow leaves one too. */

/* What its wrappers have told the probe. The program may clear its environment. */
static char folder[PATH_MAX] = ".";
static char wrapper[PATH_MAX];
static char ticket[PATH_MAX];

/* This library, as LD_PRELOAD names it. */
static const char *own_name = "";

static void take_the_ticket(void) {
  if (*ticket != '\0') {
    unlink(ticket);
  }
}

static void __attribute__((noreturn)) leave_a_ticket(const char *program, const char *reason) {
  char path[PATH_MAX + 64];
  snprintf(path, sizeof path, "%.*s/ranksum-probe.unseen-%d.txt", PATH_MAX, folder, (int)getpid());
  int file = creat(path, 0666);
  if (file < 0 || dprintf(file, "ranksum-probe unseen %s %s\n", program, reason) < 0 || close(file) != 0) {
    dprintf(STDERR_FILENO, "ranksum probe error: %s %s\n", program, reason);
  }
  /* MPICH's launcher would leave the other ranks waiting in MPI_Init for this one. */
  if (getenv("PMI_FD") != NULL) {
    static const char request[] = "cmd=abort exitcode=1\n";
    send(atoi(getenv("PMI_FD")), request, strlen(request), MSG_NOSIGNAL);
  }
  _exit(1);
}

static int keeps_the_probe(char *const *environment) {
  for (; environment != NULL && *environment != NULL; environment++) {
    if (strncmp(*environment, "LD_PRELOAD=", strlen("LD_PRELOAD=")) == 0) {
      return strstr(*environment, own_name) != NULL;
    }
  }
  return 0;
}

/* One of the system's programs that neither links an MPI nor runs what it is given. */
static int makes_no_mpi_calls(const char *path, struct contents file) {
  return is_of_the_system(path) && header_of(file) != NULL && !mentions(file, "libmpi") &&
         !is_among(path, SHELLS WRAPPERS "/python/python2/python3/perl/ruby/julia/java/make/ctest/") &&
         !is_among(path, LAUNCHERS);
}

/* Ends the process rather than let it start a program whose MPI calls would not be counted. */
static void require_the_probe_in(const char *program, int is_searched, char *const *environment) {
  char found[PATH_MAX];
  const char *path = is_searched ? on_the_path(program, found) : program;
  if (*wrapper == '\0' || access(path, X_OK) != 0) {
    return;
  }
  struct contents file = map_file(path);
  if (!keeps_the_probe(environment) && !makes_no_mpi_calls(path, file)) {
    leave_a_ticket(path, "is started with an LD_PRELOAD that lacks the probe, so its MPI calls cannot be counted. "
                         "Keep the variable, and add to it: LD_PRELOAD=\"$LD_PRELOAD:...\".");
  }
  if (header_of(file) != NULL && !is_dynamic(file) && holds_an_mpi(file)) {
    leave_a_ticket(path, "is a static binary, which the probe cannot enter. Link it dynamically.");
  }
  if (file.size > 0) {
    munmap((void *)file.bytes, file.size);
  }
}

#define STARTS(symbol, is_searched, environment, parameters, ...) \
  static __typeof__(symbol) *next_##symbol;                       \
  int symbol parameters {                                         \
    require_the_probe_in(program, is_searched, environment);      \
    __typeof__(symbol) *real = next_definition((void **)&next_##symbol, #symbol); \
    return real(__VA_ARGS__);                                     \
  }

#define SPAWNS(symbol, is_searched)                                                          \
  STARTS(symbol, is_searched, environment,                                                   \
         (pid_t *id, const char *program, const posix_spawn_file_actions_t *actions,         \
          const posix_spawnattr_t *attributes, char *const words[], char *const environment[]), \
         id, program, actions, attributes, words, environment)

STARTS(execv, 0, environ, (const char *program, char *const words[]), program, words)
STARTS(execvp, 1, environ, (const char *program, char *const words[]), program, words)
STARTS(execve, 0, environment, (const char *program, char *const words[], char *const environment[]),
       program, words, environment)
STARTS(execvpe, 1, environment, (const char *program, char *const words[], char *const environment[]),
       program, words, environment)
SPAWNS(posix_spawn, 0)
SPAWNS(posix_spawnp, 1)

static void remember_variable(char *into, const char *name) {
  if (getenv(name) != NULL) {
    snprintf(into, PATH_MAX, "%s", getenv(name));
  }
}

static __attribute__((constructor)) void read_the_environment(void) {
  Dl_info self;
  if (dladdr(&running, &self)) {
    own_name = self.dli_fname;
  }
  remember_variable(folder, "RANKSUM_FOLDER");
  remember_variable(wrapper, "RANKSUM_WRAP");
  remember_variable(ticket, "RANKSUM_PROBE_TICKET");
}
