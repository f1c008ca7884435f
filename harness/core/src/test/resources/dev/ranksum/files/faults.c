/* With NO_LOCKS set, file locks are not implemented. A write fails if the file's path holds the text of NO_ROOM_IN. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int fcntl(int file, int command, ...) {
  va_list rest;
  va_start(rest, command);
  void *argument = va_arg(rest, void *);
  va_end(rest);
  if (getenv("NO_LOCKS") && (command == F_SETLK || command == F_SETLKW)) {
    errno = ENOSYS;
    return -1;
  }
  int (*next)(int, int, ...) = dlsym(RTLD_NEXT, "fcntl");
  return next(file, command, argument);
}

int fcntl64(int file, int command, ...) __attribute__((alias("fcntl")));

ssize_t write(int file, const void *bytes, size_t count) {
  const char *full = getenv("NO_ROOM_IN");
  char link[64], path[4096] = "";
  snprintf(link, sizeof link, "/proc/self/fd/%d", file);
  if (full && readlink(link, path, sizeof path - 1) > 0 && strstr(path, full)) {
    errno = ENOSPC;
    return -1;
  }
  ssize_t (*next)(int, const void *, size_t) = dlsym(RTLD_NEXT, "write");
  return next(file, bytes, count);
}
