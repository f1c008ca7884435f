/* Starts one program, under Valgrind if the instrument wants it there, and writes its record.
 * Each instrument has a tool.h, which says what differs between Valgrind's tools.
 *
 * Valgrind takes this for its own launcher, and so runs it in place of every program that a process
 * under Valgrind executes. follower.c does the same for a process without Valgrind. No change of the
 * environment and no static program gets past it.
 *
 * For the first program, its arguments are the folder for the files, and the command. For the others,
 * options stand before the command, and --log-file holds the folder and the parent. A program's files
 * are ID.txt, its ID.PID.log, and for each of its forks the tool's own file. A fork that has become
 * another program also leaves ID.PID.exec. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <gnu/libc-version.h>
#endif

#include "instrument.h"
#include "programs.h"

/* Set for a launcher, and passed on by it to the programs that it starts. */
#define JOB "RANKSUM_VALGRIND_JOB"

static void __attribute__((noreturn)) give_up(const char *what, const char *path) {
  fprintf(stderr, "ranksum " INSTRUMENT " error: cannot %s %s: %s\n", what, path, strerror(errno));
  exit(126);
}

static char *__attribute__((format(printf, 1, 2))) text(const char *format, ...) {
  char *result;
  va_list rest;
  va_start(rest, format);
  if (vasprintf(&result, format, rest) < 0) {
    give_up("make", format);
  }
  va_end(rest);
  return result;
}

static char *folder_of(const char *path) {
  return text("%.*s", (int)(name_of(path) - path) - 1, path);
}

static const char *real_path(const char *path) {
  const char *real = realpath(path, NULL);
  return real != NULL ? real : path;
}

/* What start.sh has left in a file. */
static char *setting(const char *folder, const char *name) {
  struct contents file = map_file(text("%s/%s", folder, name));
  return text("%.*s", (int)file.size, file.bytes);
}

struct launch {
  const char *folder;
  const char *wrapper;
  const char *source;
  int is_whole_test;
  /* Whether the wrapper itself starts this program. */
  int is_first;
  /* The ID of the program that starts it, and the name that this gives it. */
  const char *parent;
  const char *name;
};

#include "kinds.h"
#include "record.h"

/* In the name of a file, Valgrind wants each % twice. */
static char *with_percents(const char *path, int doubled) {
  char *result = text("%s%s", path, path);
  char *to = result;
  for (const char *from = path; *from != '\0'; from++) {
    *to++ = *from;
    if (*from == '%' && doubled) {
      *to++ = '%';
    } else if (*from == '%' && from[1] == '%') {
      from++;
    }
  }
  *to = '\0';
  return result;
}

/* In the ending, Valgrind puts the number of each process for %p. */
static char *file_option(const char *option, const struct launch *launch, const char *id, const char *ending) {
  return text("%s=%s/%s.%s", option, with_percents(launch->folder, 1), id, ending);
}

#include "tool.h"

/* The file whose machine code runs: that of a script is its interpreter. */
static const char *executable_of(const char *path) {
  for (int depth = 0; depth < 5; depth++) {
    struct contents file = map_file(path);
    char interpreter[256];
    char *start = text("%.*s", file.size < 256 ? (int)file.size : 256, file.bytes);
    if (sscanf(start, "#!%255s", interpreter) != 1) {
      return file.size == 0 || starts_with(start, ELFMAG) ? path : "/bin/sh";
    }
    path = text("%s", interpreter);
  }
  return path;
}

/* What would keep a result from repeating, or Valgrind from starting. */
static void settle_the_environment(void) {
  /* No thread spins, and their number does not follow the machine. */
  setenv("OMP_WAIT_POLICY", "passive", 1);
  setenv("GOMP_SPINCOUNT", "0", 1);
  setenv("KMP_BLOCKTIME", "0", 1);
  setenv("OMP_DYNAMIC", "false", 1);
  setenv("OMP_NUM_THREADS", "1", 0);
  setenv("OPENBLAS_NUM_THREADS", "1", 0);

  /* Perl and Python order their hashes by chance. */
  setenv("PERL_HASH_SEED", "0", 0);
  setenv("PYTHONHASHSEED", "0", 0);

  /* A rank that waits leaves its core to one that works, and hwloc's x86 part warns under Valgrind. */
  setenv("OMPI_MCA_mpi_yield_when_idle", "1", 1);
  setenv("HWLOC_COMPONENTS", "-x86", 0);

  /* Valgrind would ask a server for the debug data of each library. */
  unsetenv("DEBUGINFOD_URLS");

  /* It puts its own files just below the limit, which some containers set to a billion. */
  struct rlimit files;
  if (getrlimit(RLIMIT_NOFILE, &files) == 0 && files.rlim_cur > 16384) {
    files.rlim_cur = 16384;
    setrlimit(RLIMIT_NOFILE, &files);
  }
}

static void put_first(const char *variable, const char *item) {
  const char *others = getenv(variable);
  setenv(variable, others != NULL && *others != '\0' ? text("%s:%s", item, others) : item, 1);
}

static void __attribute__((noreturn)) run(const struct launch *launch, const char *path, char **command) {
  *command = launch->name != NULL ? (char *)launch->name : *command;
  execvp(path, command);
  give_up("run", path);
}

/* The loader's lists cannot hold a folder with a colon or a semicolon. */
static int can_take_the_follower(const char *self, const char *executable) {
  return is_dynamic(map_file(executable)) && !is_privileged(executable) && strpbrk(self, ":;") == NULL;
}

/* LD_PRELOAD cannot hold a path with a blank, but LD_LIBRARY_PATH can. */
static void preload_the_follower(const char *self, const struct launch *launch, const struct record *record) {
  int has_a_blank = strchr(self, ' ') != NULL;
  if (has_a_blank) {
    put_first("LD_LIBRARY_PATH", folder_of(self));
  }
  put_first("LD_PRELOAD", text("%s%slibranksum-follower.so", has_a_blank ? "" : folder_of(self), has_a_blank ? "" : "/"));
  setenv("RANKSUM_VALGRIND_FOLLOW", self, 1);
  setenv("RANKSUM_VALGRIND_PARENT", file_option("--log-file", launch, record->id, "%p.log"), 1);
  setenv("RANKSUM_VALGRIND_ADMITTED", text("%d", (int)getpid()), 1);
}

static void __attribute__((noreturn))
run_under_valgrind(const char *self, const struct launch *launch, const char *id, int starts_at_once, char **command) {
  char *options = setting(launch->folder, "valgrind");
  int count = 0;
  while (command[count] != NULL) {
    count++;
  }
  char **words = calloc(strlen(options) + count + 5, sizeof *words);
  char **next = words;
  for (char *word = strtok(options, "\n"); word != NULL; word = strtok(NULL, "\n")) {
    *next++ = word;
  }
  next = add_options_of_the_tool(next, launch, id, starts_at_once);
  memcpy(next, command, count * sizeof *command);
  settle_the_environment();
  setenv("VALGRIND_LAUNCHER", self, 1);
  execv(words[0], words);
  give_up("run", words[0]);
}

/* Returns the command among the arguments. */
static char **read_launch(struct launch *launch, char **arguments) {
  launch->is_first = *arguments != NULL && **arguments != '-';
  if (launch->is_first) {
    launch->folder = *arguments++;
  }
  for (; !launch->is_first && *arguments != NULL && starts_with(*arguments, "--"); arguments++) {
    if (starts_with(*arguments, "--log-file=")) {
      launch->folder = folder_of(with_percents(strchr(*arguments, '=') + 1, 0));
      launch->parent = text("%.*s", (int)strcspn(name_of(*arguments), "."), name_of(*arguments));
    } else if (starts_with(*arguments, "--name=")) {
      launch->name = strchr(*arguments, '=') + 1;
    }
  }
  if (launch->folder == NULL || *arguments == NULL) {
    fputs("ranksum " INSTRUMENT " error: a program must follow \"$RANKSUM_WRAP\".\n", stderr);
    exit(126);
  }
  launch->wrapper = setting(launch->folder, "wrapper");
  launch->source = setting(launch->folder, "source");
  launch->is_whole_test = *setting(launch->folder, "test") != '\0';
  return arguments;
}

static int is_ignored(const struct launch *launch, const char *path) {
  return (launch->is_whole_test || !launch->is_first) &&
         strstr(text("%s,", setting(launch->folder, "ignore")), text(",*/%s,", name_of(path))) != NULL;
}

/* A helper that ends with its parent, as Python's do, needs a moment to write its file. So the test runs
 * in a child. This process waits for the helpers too, for up to 5 s, and then ends as the test did. */
static void outlast_the_test(void) {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  signal(SIGCHLD, SIG_DFL);
  pid_t test = fork();
  if (test <= 0) {
    return;
  }
  int status = 0;
  while (wait(&status) != test) {
  }
  for (int waits = 0; waits < 250 && waitpid(-1, NULL, WNOHANG) >= 0; waits++) {
    usleep(20000);
  }
  if (WIFSIGNALED(status)) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    signal(WTERMSIG(status), SIG_DFL);
    raise(WTERMSIG(status));
  }
  exit(WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status));
}

int main(int count, char **arguments) {
  const char *self = real_path("/proc/self/exe");
  struct launch launch = {.parent = "0"};
  char **command = read_launch(&launch, arguments + 1);
  char found[PATH_MAX];
  const char *path = on_the_path(*command, found);
  if (access(path, X_OK) != 0) {
    fprintf(stderr, "%s: %s\n", path, strerror(errno));
    return errno == ENOENT ? 127 : 126;
  }
  if (!launch.is_first) {
    close(creat(text("%s/%s.%d.exec", launch.folder, launch.parent, (int)getpid()), 0666));
  }
  setenv("RANKSUM_WRAP", launch.wrapper, 1);
  if (launch.is_whole_test) {
    setenv("RANKSUM_WHOLE_TEST", "1", 1);
  }
  if (strcmp(real_path(path), real_path(launch.wrapper)) == 0 || is_ignored(&launch, path)) {
    run(&launch, path, command);
  }

  if (launch.is_first && launch.is_whole_test) {
    outlast_the_test();
  }

  const char *executable = executable_of(path);
  enum kind kind = kind_of(&launch, path, executable);
  int is_watched = kind == PROGRAM || kind == PYTHON || (kind == SHELL && WATCHES_SHELLS);
  int can_be_followed = !is_watched && can_take_the_follower(self, executable);
  int needs_no_following = kind == SMALL_TOOL || (kind == REMOTE_STARTER && !can_be_followed);
  struct record record = start_record(&launch, path);
  fprintf(record.file, "kind %s\n", kind_names[kind]);
  if (kind == LAUNCHER || kind == DAEMON || kind == REMOTE_STARTER) {
    int wraps_its_ranks = any_mentions(command, launch.wrapper);
    needs_no_following |= wraps_its_ranks;
    if (getenv(JOB) == NULL) {
      setenv(JOB, text("%s/%s", name_of(launch.folder), record.id), 1);
      if (kind != DAEMON && !wraps_its_ranks && !only_answers(command)) {
        fprintf(record.file, "starts %s\n", getenv(JOB));
      }
    }
  } else {
    describe_job(record.file, getenv(JOB));
    unsetenv(JOB);
  }

  struct contents file = map_file(executable);
  int runs_as_it_is = is_watched && !describe_for_the_tool(record.file, kind, executable, file);
  int gets_a_library = is_watched ? needs_the_library(file) : can_be_followed && !needs_no_following;
  if (gets_a_library) {
    fputs("library expected\n", record.file);
    setenv("RANKSUM_VALGRIND_RECORD", record.path, 1);
  }
  finish_record(&record);

  if (is_watched) {
    prepare_for_the_tool(folder_of(self), executable, gets_a_library);
  } else if (gets_a_library) {
    preload_the_follower(self, &launch, &record);
  }
  if (runs_as_it_is || (!is_watched && (gets_a_library || needs_no_following))) {
    run(&launch, path, command);
  }
  run_under_valgrind(self, &launch, record.id, is_watched && !gets_a_library, command);
}
