/* Starts one program under Callgrind, and writes its record.
 *
 * Valgrind takes this for its own launcher, and so runs it in place of every program that a process
 * under Valgrind executes. No change of the environment and no static program gets past it.
 *
 * Its arguments are Valgrind's options, the program and that program's arguments. For the first
 * program, the folder for the files comes before them. For the others, the folder and the parent are
 * in the option --log-file. A program's files are ID.txt, and for each of its forks ID.PID.log and
 * ID.PID.out. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <gnu/libc-version.h>
#endif

#include "programs.h"

/* The system's tools that start no other program, and do little. They run without Valgrind. */
#define SMALL_TOOLS                                                                                \
  "/cat/tee/grep/sed/head/tail/cut/tr/sort/uniq/wc/cmp/diff/cp/mv/rm/mkdir/rmdir/mktemp/touch/chmod/" \
  "ls/ln/stat/date/sleep/seq/expr/echo/printf/test/[/true/false/pwd/dirname/basename/readlink/"    \
  "realpath/uname/hostname/id/nproc/getconf/"

/* Set for a launcher, and passed on by it to the programs that it starts. */
#define JOB "RANKSUM_WORK_JOB"

static void __attribute__((noreturn)) give_up(const char *what, const char *path) {
  fprintf(stderr, "ranksum work error: cannot %s %s: %s\n", what, path, strerror(errno));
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

/* "count" leaves these in files, since a program may clear the environment. */
static char *setting(const char *folder, const char *name) {
  struct contents file = map_file(text("%s/%s", folder, name));
  return text("%.*s", (int)file.size, file.bytes);
}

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

static int any_mentions(char **words, const char *wanted) {
  while (*words != NULL && strstr(*words, wanted) == NULL) {
    words++;
  }
  return *words != NULL;
}

/* What would keep a count from repeating, or Valgrind from starting. */
static void settle_the_environment(void) {
  /* No thread spins, and their number does not follow the machine. */
  setenv("OMP_WAIT_POLICY", "passive", 1);
  setenv("GOMP_SPINCOUNT", "0", 1);
  setenv("KMP_BLOCKTIME", "0", 1);
  setenv("OMP_NUM_THREADS", "1", 0);
  setenv("OPENBLAS_NUM_THREADS", "1", 0);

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

/* Symbols are bound before the count starts. LD_PRELOAD cannot hold a path with a blank or a colon.
 * The library takes both settings back when it is loaded. */
static void preload(const char *library) {
  int file = open(library, O_RDONLY);
  int high = fcntl(file, F_DUPFD, 200);
  if (high < 0) {
    give_up("open", library);
  }
  close(file);
  const char *others = getenv("LD_PRELOAD");
  setenv("LD_PRELOAD", text("/proc/self/fd/%d:%s", high, others != NULL ? others : ""), 1);
  if (getenv("LD_BIND_NOW") == NULL || *getenv("LD_BIND_NOW") == '\0') {
    setenv("LD_BIND_NOW", "ranksum", 1);
  }
  setenv("RANKSUM_WORK_LIBRARY", text("%d", high), 1);
}

static void __attribute__((noreturn)) run(const char *path, char **arguments) {
  execv(path, arguments);
  give_up("run", path);
}

int main(int count, char **arguments) {
  const char *self = real_path("/proc/self/exe");
  const char *folder = NULL;
  const char *parent = "0";
  char *options[count + 5];
  int length = 1;
  char **command = arguments + 1;
  int is_first = *command != NULL && **command != '-';
  if (is_first) {
    folder = *command++;
  }
  for (; *command != NULL && starts_with(*command, "--"); command++) {
    if (starts_with(*command, "--log-file=")) {
      folder = folder_of(with_percents(*command + strlen("--log-file="), 0));
      parent = name_of(*command);
    } else if (strcmp(*command, "--") != 0 && !starts_with(*command, "--callgrind-out-file=") &&
               !starts_with(*command, "--instr-atstart=")) {
      options[length++] = *command;
    }
  }
  if (folder == NULL || *command == NULL) {
    fputs("ranksum work error: a program must follow \"$RANKSUM_WRAP\".\n", stderr);
    return 126;
  }

  const char *wrapper = setting(folder, "wrapper");
  char found[PATH_MAX];
  const char *path = on_the_path(*command, found);
  if (access(path, X_OK) != 0) {
    fprintf(stderr, "%s: %s\n", path, strerror(errno));
    return errno == ENOENT ? 127 : 126;
  }
  if (strcmp(real_path(path), real_path(wrapper)) == 0) {
    run(path, command);
  }

  /* A name alone proves nothing: what lies in the case's own folder is always counted. The project's
   * sources and shared builds may hold an MPI, but a "flux" there is no scheduler. */
  const char *executable = executable_of(path);
  const char *real = real_path(executable);
  int is_installed = !lies_in(real, folder_of(folder));
  int is_remote = is_among(real, REMOTE) && !is_of_the_project(real, folder_of(folder), getenv("RANKSUM_SOURCE") ?: "", wrapper);
  int is_launcher = is_installed && is_among(real, LAUNCHERS);
  int is_daemon = is_installed && is_among(real, DAEMONS);
  int is_shell = (is_installed && is_among(executable, SHELLS)) ||
                 (is_of_the_system(executable) && is_among(executable, WRAPPERS));

  struct record record = start_record(folder, atoi(parent), path);
  if (is_remote || is_launcher || is_daemon) {
    int wraps_its_ranks = any_mentions(command, wrapper);
    fputs("kind launcher\n", record.file);
    if (getenv(JOB) == NULL) {
      setenv(JOB, text("%s/%s", name_of(folder), record.id), 1);
      if (!is_daemon && !wraps_its_ranks && !only_answers(command)) {
        fprintf(record.file, "starts %s\n", getenv(JOB));
      }
    }
    if (is_remote || wraps_its_ranks) {
      finish_record(&record);
      run(path, command);
    }
    options[length++] = "--instr-atstart=no";
  } else {
    int is_small = !is_first && is_of_the_system(path) && is_among(path, SMALL_TOOLS);
    fprintf(record.file, "kind %s\n", is_small ? "tool" : is_shell ? "shell" : "program");
    describe_job(record.file, getenv(JOB));
    unsetenv(JOB);
    if (is_small) {
      finish_record(&record);
      run(path, command);
    }
    struct contents file = map_file(executable);
    describe_machine(record.file);
    if (!is_shell) {
      describe_program(record.file, executable, file);
    }
    /* The library starts the count, once the dynamic loader has done its work. */
    options[length++] = is_dynamic(file) ? "--instr-atstart=no" : "--instr-atstart=yes";
    if (is_dynamic(file)) {
      fputs("library expected\n", record.file);
      preload(text("%s/libranksum-work.so", folder_of(self)));
      setenv("RANKSUM_WORK_RECORD", record.path, 1);
    }
  }
  finish_record(&record);

  settle_the_environment();
  setenv("RANKSUM_WRAP", wrapper, 1);
  setenv("VALGRIND_LAUNCHER", self, 1);
  options[0] = setting(folder, "valgrind");
  options[length++] = text("--log-file=%s/%s.%%p.log", with_percents(folder, 1), record.id);
  options[length++] = text("--callgrind-out-file=%s/%s.%%p.out", with_percents(folder, 1), record.id);
  do {
    options[length++] = *command;
  } while (*command++ != NULL);
  run(options[0], options);
}
