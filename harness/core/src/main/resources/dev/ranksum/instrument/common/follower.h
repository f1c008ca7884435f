/* A follower is a preloaded library that stays with a tree of processes, whatever they do to their
 * environment. It stands before each function of the C library that starts a program. This needs
 * programs.h. Much of it runs after a vfork, and so takes no memory but the stack's. */
#include <dlfcn.h>
#include <errno.h>
#include <spawn.h>
#include <stdarg.h>

/* One program that is about to be started. */
struct request {
  enum { EXECVE, EXECVPE, SPAWN, SPAWNP, EXECVEAT, FEXECVE, SYSTEM } way;
  /* NULL where the way names no file. */
  const char *program;
  char *const *words;
  char *const *environment;
  pid_t *id;
  const posix_spawn_file_actions_t *actions;
  const posix_spawnattr_t *attributes;
  int descriptor;
  const char *beneath;
  int flags;
};

/* The instrument's part. It ends in carry_out. */
static int start(struct request request);

/* Ranksum's variables as this process got them, each with a zero after it. */
static char remembered[8 * PATH_MAX];
static size_t remembered_length;

/* This library, as LD_PRELOAD names it. A path with a blank is a name and a folder to search. */
static char own_name[PATH_MAX];
static char own_folder[PATH_MAX];

static struct {
  __typeof__(execve) *execve;
  __typeof__(execve) *execvpe;
  __typeof__(posix_spawn) *spawn;
  __typeof__(posix_spawn) *spawnp;
  int (*execveat)(int, const char *, char *const *, char *const *, int);
  __typeof__(fexecve) *fexecve;
  __typeof__(system) *system;
  __typeof__(popen) *popen;
} libc;

/* Whether a variable has the name of another, with or without its value. */
static int has_the_name_of(const char *variable, const char *other) {
  size_t length = strcspn(other, "=");
  return strncmp(variable, other, length) == 0 && variable[length] == '=';
}

static char *value_in(char *const *environment, const char *name) {
  for (; environment != NULL && *environment != NULL; environment++) {
    if (has_the_name_of(*environment, name)) {
      return strchr(*environment, '=') + 1;
    }
  }
  return NULL;
}

/* One of Ranksum's variables; empty if it was not set. */
static const char *setting(const char *name) {
  for (size_t at = 0; at < remembered_length; at += strlen(remembered + at) + 1) {
    if (has_the_name_of(remembered + at, name)) {
      return strchr(remembered + at, '=') + 1;
    }
  }
  return "";
}

/* Another library's constructor may need the follower before its own has run. */
static void start_following(char *const *environment) {
  Dl_info self;
  if (libc.execve != NULL || !dladdr(&libc, &self)) {
    return;
  }
  for (; environment != NULL && *environment != NULL; environment++) {
    size_t size = strlen(*environment) + 1;
    if (starts_with(*environment, "RANKSUM_") && size <= sizeof remembered - remembered_length) {
      memcpy(remembered + remembered_length, *environment, size);
      remembered_length += size;
    }
  }
  const char *name = strchr(self.dli_fname, ' ') != NULL ? name_of(self.dli_fname) : self.dli_fname;
  snprintf(own_name, sizeof own_name, "%s", name);
  snprintf(own_folder, sizeof own_folder, "%.*s", name == self.dli_fname ? 0 : (int)(name - self.dli_fname) - 1,
           self.dli_fname);
  libc.execveat = dlsym(RTLD_NEXT, "execveat");
  libc.execvpe = dlsym(RTLD_NEXT, "execvpe");
  libc.spawn = dlsym(RTLD_NEXT, "posix_spawn");
  libc.spawnp = dlsym(RTLD_NEXT, "posix_spawnp");
  libc.fexecve = dlsym(RTLD_NEXT, "fexecve");
  libc.system = dlsym(RTLD_NEXT, "system");
  libc.popen = dlsym(RTLD_NEXT, "popen");
  libc.execve = dlsym(RTLD_NEXT, "execve");
  /* The program must not find this library's error. */
  dlerror();
}

/* The file that a request would run, or NULL if it runs none. The buffer has PATH_MAX bytes. */
static const char *file_of(struct request request, char *found) {
  const char *path = request.way == EXECVPE || request.way == SPAWNP ? on_the_path(request.program, found)
                                                                     : request.program;
  struct stat status;
  return path != NULL && access(path, X_OK) == 0 && stat(path, &status) == 0 && S_ISREG(status.st_mode) ? path : NULL;
}

/* Writes a variable that is a list with colons, with an item at its start or without that item. */
static char *write_list(char *to, const char *name, const char *list, const char *item, int has_it) {
  const char *found = list != NULL ? strstr(list, item) : NULL;
  size_t kept = found != NULL ? (size_t)(found - list) : list != NULL ? strlen(list) : 0;
  const char *rest = found != NULL ? found + strlen(item) + (found[strlen(item)] == ':') : "";
  if (has_it && found != NULL && (found == list || found[-1] == ':') && strchr(":", found[strlen(item)]) != NULL) {
    sprintf(to, "%s=%s", name, list);
  } else if (has_it) {
    sprintf(to, "%s=%s%s%s", name, item, list != NULL && *list != '\0' ? ":" : "", list != NULL ? list : "");
  } else {
    sprintf(to, "%s=%.*s%s", name, (int)kept, kept > 0 ? list : "", rest);
  }
  return to;
}

static size_t length_of(char *const *list) {
  size_t length = 0;
  while (list != NULL && list[length] != NULL) {
    length++;
  }
  return length;
}

/* system and popen take the process's own environment. */
static int adopt(char *const *variables, size_t count) {
  for (size_t i = 0; i < count; i++) {
    char name[strcspn(variables[i], "=") + 1];
    snprintf(name, sizeof name, "%s", variables[i]);
    setenv(name, variables[i] + sizeof name, 1);
  }
  return 0;
}

/* Starts the program with Ranksum's variables and the instrument's own, and with or without the follower. */
static int carry_out(struct request request, int is_followed, char *const *own) {
  /* AddressSanitizer aborts unless it is loaded first, which a follower does not get in the way of. */
  const char *lists[][2] = {
      {"LD_PRELOAD", own_name}, {"LD_LIBRARY_PATH", own_folder}, {"ASAN_OPTIONS", "verify_asan_link_order=0"}};
  enum { LISTS = sizeof lists / sizeof *lists };
  size_t room = 0;
  for (int i = 0; i < LISTS; i++) {
    const char *list = value_in(request.environment, lists[i][0]);
    room += strlen(lists[i][0]) + strlen(lists[i][1]) + (list != NULL ? strlen(list) : 0) + sizeof "=:";
  }
  size_t most = LISTS + length_of(own) + length_of(request.environment) + remembered_length / strlen("RANKSUM_");
  char text[room];
  char *unused = text;
  char *environment[most + 1];
  size_t count = 0;
  for (int i = 0; i < LISTS; i++) {
    const char *list = value_in(request.environment, lists[i][0]);
    /* Another follower may stay, and need the last list's item too. */
    int has_it = is_followed || (i == LISTS - 1 && count > 0 && strstr(environment[0], "libranksum-") != NULL);
    if (*lists[i][1] != '\0' && (has_it || list != NULL)) {
      environment[count++] = write_list(unused, lists[i][0], list, lists[i][1], has_it);
      unused += strlen(unused) + 1;
    }
  }
  for (size_t i = 0; i < length_of(own); i++) {
    environment[count++] = own[i];
  }
  environment[count] = NULL;
  for (size_t at = 0; at < remembered_length; at += strlen(remembered + at) + 1) {
    if (value_in(request.environment, remembered + at) == NULL && value_in(environment, remembered + at) == NULL) {
      environment[count++] = remembered + at;
      environment[count] = NULL;
    }
  }
  size_t added = count;
  for (char *const *variable = request.environment; variable != NULL && *variable != NULL; variable++) {
    size_t i = 0;
    while (i < added && !has_the_name_of(*variable, environment[i])) {
      i++;
    }
    if (i == added) {
      environment[count++] = *variable;
    }
  }
  environment[count] = NULL;

  switch (request.way) {
    case EXECVE:
      return libc.execve(request.program, request.words, environment);
    case EXECVPE:
      return libc.execvpe(request.program, request.words, environment);
    case SPAWN:
    case SPAWNP:
      return (request.way == SPAWN ? libc.spawn : libc.spawnp)(request.id, request.program, request.actions,
                                                               request.attributes, request.words, environment);
    case FEXECVE:
      return libc.fexecve(request.descriptor, request.words, environment);
    case EXECVEAT:
      errno = ENOSYS;
      return libc.execveat == NULL
                 ? -1
                 : libc.execveat(request.descriptor, request.beneath, request.words, environment, request.flags);
    default:
      return adopt(environment, added);
  }
}

static int follow(struct request request) {
  start_following(environ);
  return start(request);
}

int execve(const char *program, char *const words[], char *const environment[]) {
  return follow((struct request){EXECVE, program, words, environment});
}

int execv(const char *program, char *const words[]) {
  return follow((struct request){EXECVE, program, words, environ});
}

int execvpe(const char *program, char *const words[], char *const environment[]) {
  return follow((struct request){EXECVPE, program, words, environment});
}

int execvp(const char *program, char *const words[]) {
  return follow((struct request){EXECVPE, program, words, environ});
}

int fexecve(int descriptor, char *const words[], char *const environment[]) {
  return follow((struct request){FEXECVE, NULL, words, environment, .descriptor = descriptor});
}

int execveat(int descriptor, const char *beneath, char *const words[], char *const environment[], int flags) {
  return follow(
      (struct request){EXECVEAT, NULL, words, environment, .descriptor = descriptor, .beneath = beneath, .flags = flags});
}

#define SPAWNS(symbol, way)                                                                                \
  int symbol(pid_t *id, const char *program, const posix_spawn_file_actions_t *actions,                    \
             const posix_spawnattr_t *attributes, char *const words[], char *const environment[]) {        \
    return follow((struct request){way, program, words, environment, id, actions, attributes});            \
  }

SPAWNS(posix_spawn, SPAWN)
SPAWNS(posix_spawnp, SPAWNP)

/* These take their words one by one, up to a NULL. */
#define LISTS_ITS_WORDS(symbol, way, environment)                        \
  int symbol(const char *program, const char *first, ...) {              \
    va_list rest;                                                        \
    size_t count = 1;                                                    \
    va_start(rest, first);                                               \
    while (va_arg(rest, char *) != NULL) {                               \
      count++;                                                           \
    }                                                                    \
    va_end(rest);                                                        \
    char *words[count + 1];                                              \
    words[0] = (char *)first;                                            \
    va_start(rest, first);                                               \
    for (size_t i = 1; i <= count; i++) {                                \
      words[i] = va_arg(rest, char *);                                   \
    }                                                                    \
    struct request request = {way, program, words, environment};         \
    va_end(rest);                                                        \
    return follow(request);                                              \
  }

LISTS_ITS_WORDS(execl, EXECVE, environ)
LISTS_ITS_WORDS(execlp, EXECVPE, environ)
LISTS_ITS_WORDS(execle, EXECVE, va_arg(rest, char *const *))

int system(const char *command) {
  follow((struct request){SYSTEM, .environment = environ});
  return libc.system(command);
}

FILE *popen(const char *command, const char *mode) {
  follow((struct request){SYSTEM, .environment = environ});
  return libc.popen(command, mode);
}
