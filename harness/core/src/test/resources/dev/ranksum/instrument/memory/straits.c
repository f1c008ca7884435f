/* Allocates and opens where a counter could hang or crash, in the way that MODE names. With LIBRARY, it is
 * the library that the program is linked with. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

void *use(void *unused);

#ifdef LIBRARY

static void *volatile kept;

void *use(void *unused) {
  kept = malloc(1000);
  close(open("data", O_WRONLY | O_CREAT, 0600));
  return NULL;
}

#else

static sem_t is_inside, has_forked;

static int stay(struct dl_phdr_info *library, size_t size, void *unused) {
  sem_post(&is_inside);
  sem_wait(&has_forked);
  return 1;
}

static void *hold_the_loaders_lock(void *unused) {
  dl_iterate_phdr(stay, NULL);
  return NULL;
}

int main(void) {
  pthread_t thread;
  int status = 0;
  if (strcmp(getenv("MODE"), "small-stack") == 0) {
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, PTHREAD_STACK_MIN);
    pthread_create(&thread, &small, use, NULL);
  } else {
    sem_init(&is_inside, 0, 0);
    sem_init(&has_forked, 0, 0);
    pthread_create(&thread, NULL, hold_the_loaders_lock, NULL);
    sem_wait(&is_inside);
    if (fork() == 0) _exit(use(NULL) != NULL);
    sem_post(&has_forked);
    wait(&status);
  }
  return pthread_join(thread, NULL) != 0 || status != 0;
}

#endif
