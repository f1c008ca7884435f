/* Work of many kinds. With an argument, a way to start another program or to end. */
#include <dlfcn.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SIZE = 1 << 15 };

static int numbers[SIZE];
static char bytes[10 << 20];
static jmp_buf out;

static int compare(const void *left, const void *right) {
  return *(const int *)left - *(const int *)right;
}

static void leave(int depth) {
  if (depth > 0) {
    leave(depth - 1);
  }
  longjmp(out, 1);
}

void work(void) {
  for (int i = 0; i < SIZE; i++) {
    __atomic_fetch_add(&numbers[i], rand() % 1000, __ATOMIC_RELAXED);
  }
  if (setjmp(out) == 0) {
    leave(100);
  }
  qsort(numbers, SIZE, sizeof *numbers, compare);
  for (size_t at = 61; at + 5000 < sizeof bytes; at += 9000) {
    memmove(bytes + at, bytes + at / 2, at % 5000);
    snprintf(bytes + at, 50, "%g %Lg", at / 3.0, at / 7.0L);
  }
}

int main(int count, char **arguments) {
  const char *way = count > 1 ? arguments[1] : "";
#ifdef LOADS
  void *library = dlopen("./libkinds.so", RTLD_NOW);
  ((void (*)(void))dlsym(library, "work"))();
  return dlclose(library);
#endif
  work();
  if (strcmp(way, "starts") == 0 && fork() == 0) {
    execl("/nothing", "nothing", NULL);
    execl(arguments[0], arguments[0], NULL);
  } else if (strcmp(way, "dies") == 0) {
    execl("/nothing", "nothing", NULL);
    fclose(fopen("begun", "w"));
    pause();
  }
  wait(NULL);
}
