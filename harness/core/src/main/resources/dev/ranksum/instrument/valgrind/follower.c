/* Preloaded into each program that runs without Valgrind and may start others: a launcher, or a shell
 * or tool of a whole test. It has follow.c run in place of each program, as Valgrind does. */
#undef _FORTIFY_SOURCE
#define _GNU_SOURCE
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/stat.h>
#include <unistd.h>

#include "instrument.h"
#include "programs.h"
#include "follower.h"

static int start_behind_follow(struct request request, const char *path) {
  size_t count = length_of(request.words);
  char *words[count + 5];
  char name[sizeof "--name=" + (count > 0 ? strlen(request.words[0]) : 0)];
  sprintf(name, "--name=%s", count > 0 ? request.words[0] : "");
  size_t length = 0;
  words[length++] = (char *)setting("RANKSUM_VALGRIND_FOLLOW");
  words[length++] = (char *)setting("RANKSUM_VALGRIND_PARENT");
  words[length++] = name;
  words[length++] = (char *)path;
  for (size_t i = 1; i < count; i++) {
    words[length++] = request.words[i];
  }
  words[length] = NULL;
  request.program = words[0];
  request.words = words;
  return carry_out(request, 0, NULL);
}

/* What the kernel would refuse is left to it, since the caller needs its error. */
static int start(struct request request) {
  char found[PATH_MAX];
  const char *path = file_of(request, found);
  struct contents file = map_file(path != NULL ? path : "");
  int is_a_program = path != NULL && (file.size == 0 ? access(path, R_OK) != 0 : is_elf(file) || !strncmp(file.bytes, "#!", 2));
  unmap_file(file);
  if (!is_a_program) {
    return carry_out(request, 1, NULL);
  }
  /* follow.c would search the PATH for a name without a folder. */
  char here[strlen(path) + sizeof "./"];
  sprintf(here, "%s%s", strchr(path, '/') != NULL ? "" : "./", path);
  return start_behind_follow(request, here);
}

static int is_this_program(const char *path) {
  struct stat its;
  struct stat own;
  return path != NULL && stat(path, &its) == 0 && stat("/proc/self/exe", &own) == 0 && its.st_dev == own.st_dev &&
         its.st_ino == own.st_ino;
}

/* A program that follow.c has not let run, such as a task of srun, starts again behind it. The library
 * is linked to be initialised first, so nothing of the program has run yet. */
static __attribute__((constructor)) void enter(int count, char **arguments, char **environment) {
#ifndef __GLIBC__
  environment = environ;
#endif
  char *admitted = value_in(environment, "RANKSUM_VALGRIND_ADMITTED");
  int is_admitted = admitted != NULL && atoi(admitted) == getpid();
  if (admitted != NULL) {
    memset(admitted, '0', strlen(admitted));
  }
  start_following(environment);
  if (is_admitted) {
    static const char line[] = "library entered\n";
    int record = open(setting("RANKSUM_VALGRIND_RECORD"), O_WRONLY | O_APPEND);
    if (write(record, line, strlen(line)) < 0 || close(record) != 0) {
      dprintf(STDERR_FILENO, "ranksum " INSTRUMENT " error: cannot write %s\n", setting("RANKSUM_VALGRIND_RECORD"));
    }
    return;
  }
#ifdef __GLIBC__
  char real[PATH_MAX] = "";
  const char *given = (const char *)getauxval(AT_EXECFN);
  /* For a script, the first argument is its interpreter. */
  const char *path = is_this_program(given)          ? given
                     : is_this_program(arguments[0]) ? arguments[0]
                     : readlink("/proc/self/exe", real, sizeof real - 1) > 0 ? real : "";
  start_behind_follow((struct request){EXECVE, path, arguments, environment}, path);
#endif
  dprintf(STDERR_FILENO, "ranksum " INSTRUMENT " error: cannot run %s\n", setting("RANKSUM_VALGRIND_FOLLOW"));
  _exit(126);
}
