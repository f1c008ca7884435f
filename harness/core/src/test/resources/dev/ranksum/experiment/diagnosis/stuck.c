/* Hangs, crashes or only seems to, as its argument says. A comment names each line that a test looks for. */
#include <assert.h>
#include <mpi.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define WORLD MPI_COMM_WORLD
#define IGNORE MPI_STATUS_IGNORE
#define LARGE 200000

/* Longer than the watch takes to end a deadlock. */
#define PAUSE 4

static int rank, value, other;
static int large[LARGE];
static const char *mode;
static char *page;

static int is(const char *name) {
  return strcmp(mode, name) == 0;
}

static void *send_later(void *unused) {
  sleep(PAUSE);
  MPI_Send(&other, 1, MPI_INT, 1, 0, WORLD);
  return NULL;
}

static void *wait_for_ever(void *mutex) {
  pthread_mutex_lock(mutex);
  return NULL;
}

static void add_slowly(void *in, void *out, int *count, MPI_Datatype *type) {
  sleep(PAUSE);
}

static void mend(int number) {
  mprotect(page, 1, PROT_WRITE);
}

static void say_goodbye(int number) {
  dprintf(2, "the program's own handler\n");
  _exit(3);
}

static int descend(volatile int *above) {
  volatile int here[100] = {*above};
  return descend(here) + here[1]; /* descend */
}

static void deadlock(void) {
  MPI_Request requests[3];
  MPI_Comm copy;
  if (is("mixed")) {
    setvbuf(stdout, malloc(BUFSIZ), _IOFBF, BUFSIZ);
    printf("rank %d has got this far\n", rank);
    if (rank == 1) MPI_Recv(&value, 1, MPI_INT, 0, 7, WORLD, IGNORE); /* receive */
    MPI_Allreduce(&value, &other, 1, MPI_INT, MPI_SUM, WORLD); /* reduce */
  } else if (is("sends")) {
    MPI_Send(large, LARGE, MPI_INT, !rank, 0, WORLD); /* send */
  } else if (is("requests")) {
    MPI_Comm_dup(WORLD, &copy);
    MPI_Sendrecv(&value, 1, MPI_INT, !rank, 1, &other, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, copy, IGNORE);
    MPI_Irecv(large, 1, MPI_INT, !rank, 1, copy, &requests[0]);
    MPI_Isend(&value, 1, MPI_INT, !rank, 1, rank == 0 ? copy : WORLD, &requests[1]);
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE); /* wait */
  } else if (is("collectives")) {
    rank == 0 ? MPI_Barrier(WORLD) : MPI_Bcast(&value, 1, MPI_INT, 0, WORLD);
  } else if (is("threads-idle")) {
    static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    pthread_t thread;
    pthread_mutex_lock(&mutex);
    pthread_create(&thread, NULL, wait_for_ever, &mutex);
    MPI_Probe(MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, IGNORE);
  }
}

static void go_slowly(void) {
  if (is("sleep")) {
    sleep(rank * PAUSE);
    MPI_Barrier(WORLD);
  } else if (is("threads")) {
    pthread_t thread;
    if (rank == 0) pthread_create(&thread, NULL, send_later, NULL);
    MPI_Recv(&value, 1, MPI_INT, !rank, 0, WORLD, IGNORE);
    rank == 0 ? pthread_join(thread, NULL) : MPI_Send(&value, 1, MPI_INT, 0, 0, WORLD);
  } else if (is("reduction")) {
    MPI_Op op;
    MPI_Op_create(add_slowly, 1, &op);
    MPI_Reduce(&value, &other, 1, MPI_INT, op, 0, WORLD);
    MPI_Barrier(WORLD);
  } else if (is("transfer")) {
    /* The receiver is held up within its call, while the message is under way. */
    page = mmap(NULL, sizeof large, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    rank == 0 ? MPI_Ssend(&value, 1, MPI_INT, 1, 0, WORLD) : MPI_Recv(page, 1, MPI_INT, MPI_ANY_SOURCE, 0, WORLD, IGNORE);
    MPI_Barrier(WORLD);
  } else if (is("spin")) {
    for (int flag = 0; rank == 0;) MPI_Iprobe(1, 0, WORLD, &flag, IGNORE); /* poll */
    for (;;) ++*(volatile int *)&value; /* spin */
  }
}

static void mend_slowly(int number) {
  sleep(PAUSE);
  mend(number);
}

static void crash(void) {
  char *volatile block = calloc(64, 1);
  void (*volatile nowhere)(void) = NULL;
  if (is("null") || is("handler")) *(volatile int *)NULL = 1; /* null */
  if (is("jump")) nowhere();
  if (is("free")) free(block + 8); /* free */
  if (is("overflow")) descend(&value);
  if (is("abort")) MPI_Abort(WORLD, 5); /* abort */
  if (is("error")) MPI_Send(&value, 1, MPI_INT, 99, 0, WORLD); /* error */
  if (is("exit")) exit(4); /* exit */
  if (is("stop") && fputs("ERROR: no mesh\n", stderr) >= 0) exit(0); /* stop */
  assert(!is("assert"));
  for (int i = 0; is("mend") && i < 100; i++) {
    page = mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    *page = 1;
  }
}

int main(int argc, char **argv) {
  mode = argv[1];
  if (is("mend") || is("handler") || is("transfer")) {
    sigaction(SIGSEGV, &(struct sigaction){.sa_handler = is("mend") ? mend : is("handler") ? say_goodbye : mend_slowly}, NULL);
  }
  MPI_Init_thread(&argc, &argv, strstr(mode, "threads") ? MPI_THREAD_MULTIPLE : MPI_THREAD_SINGLE, &value);
  MPI_Comm_rank(WORLD, &rank);
  deadlock();
  go_slowly();
  if (rank == 1) crash();
  return MPI_Finalize(); /* finalize */
}
