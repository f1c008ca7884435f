/* Uses files in the way that its argument names. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <linux/aio_abi.h>
#include <locale.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

static char bytes[10000];

static void *write_lines(void *name) {
  FILE *file = fopen(name, "w");
  for (int i = 0; i < 3000; i++) {
    fprintf(file, "line %d\n", i);
  }
  fclose(file);
  return NULL;
}

static int cleaned_up;

static void clean_up(void *unused) {
  cleaned_up = 1;
}

static void *wait_for_input(void *ends) {
  pthread_cleanup_push(clean_up, NULL);
  read(*(int *)ends, bytes, 1);
  pthread_cleanup_pop(0);
  return NULL;
}

static int alarms, for_alarms[2];

static void on_alarm(int signal) {
  if (++alarms == 20) {
    setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
    write(for_alarms[1], bytes, 1);
  }
}

/* The kernel counts a read again whenever a signal has restarted it. */
static void wait_through_signals(void) {
  pipe(for_alarms);
  sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_alarm, .sa_flags = SA_RESTART}, NULL);
  setitimer(ITIMER_REAL, &(struct itimerval){{0, 1000}, {0, 1000}}, NULL);
  read(for_alarms[0], bytes, 1);
}

static int in_every_way(void) {
  pthread_t threads[3];
  int ends[2];
  setlocale(LC_ALL, "C.UTF-8");
  wait_through_signals();
  pipe(ends);
  pthread_create(&threads[0], NULL, write_lines, "data-one");
  pthread_create(&threads[1], NULL, write_lines, "data-two");
  pthread_create(&threads[2], NULL, wait_for_input, ends);

  int file = open("data-raw", O_RDWR | O_CREAT | O_TRUNC, 0600);
  writev(file, (struct iovec[]){{bytes, 100}, {bytes, 23}}, 2);
  pwrite(dup(file), bytes, sizeof bytes, 4096);
  syscall(SYS_write, file, bytes, 7);
  fdatasync(file);
  pread(file, bytes, sizeof bytes, 8000);
  close(file);
  /* The socket or pipe that gets this descriptor is no file. */
  int others[2];
  pipe(others);
  write(others[1], bytes, 10);
  read(others[0], bytes, sizeof bytes);

  pthread_cancel(threads[2]);
  for (int i = 0; i < 3; i++) {
    pthread_join(threads[i], NULL);
  }
  FILE *lines = fopen("data-one", "r");
  while (fgets(bytes, sizeof bytes, lines) != NULL) {
  }
  if (fork() == 0) {
    write_lines("data-child");
    _exit(0);
  }
  wait(NULL);
  system("true");
  execl("./absent", "absent", NULL);
  /* The C library writes this after the last destructor. */
  fputs("left open", fopen("data-last", "w"));
  return !cleaned_up;
}

static void *write_past_the_library(void *file) {
  long result = SYS_write;
  __asm__ volatile("syscall" : "+a"(result) : "D"(file), "S"(bytes), "d"(100L) : "rcx", "r11", "memory");
  return NULL;
}

int main(int argc, char **argv) {
  if (strcmp(argv[1], "all") == 0) {
    return in_every_way();
  }
  long file = open("data", O_RDWR | O_CREAT | O_TRUNC | (strcmp(argv[1], "metadata") == 0 ? O_DSYNC : 0), 0600);
  write(file, bytes, 5000);
  if (strcmp(argv[1], "raw") == 0) {
    pthread_t thread;
    pthread_create(&thread, NULL, write_past_the_library, (void *)file);
    pthread_join(thread, NULL);
  } else if (strcmp(argv[1], "queue") == 0) {
    syscall(SYS_io_submit, (aio_context_t)0, 0, NULL);
  } else if (strcmp(argv[1], "map") == 0) {
    mmap(NULL, 5000, PROT_READ, MAP_SHARED, file, 0);
  } else {
    struct stat status;
    open("absent", O_RDONLY);
    stat("data", &status);
    ftruncate(file, 10);
    rename("data", "moved");
    unlink("moved");
    stat("/etc/passwd", &status);
  }
}
