/* Gives MPI a callback of each kind. On the whole job, each works once. callbacks.f90 calls this. */
#include <mpi.h>
#include <pthread.h>
#include <setjmp.h>
#include <stddef.h>

#include "turns.h"

TURNS(c_operator)
TURNS(large_operator)
TURNS(c_handler)
TURNS(after_a_jump)
TURNS(c_copy)
TURNS(c_delete_in_finalize)
TURNS(c_query)
TURNS(beside_a_wait)
TURNS(f_operator)
TURNS(f_handler)
TURNS(f_copy)
TURNS(f_query)
TURNS(f08_operator)
TURNS(f08_handler)
TURNS(f08_copy)

static jmp_buf escape;

static void add(void *in, void *out, int *length, MPI_Datatype *type) {
  c_operator();
}

static void handle(MPI_Comm *comm, int *code, ...) {
  c_handler();
}

static void jump(MPI_Comm *comm, int *code, ...) {
  longjmp(escape, 1);
}

static int copy(MPI_Comm comm, int key, void *extra, void *in, void *out, int *keep) {
  c_copy();
  *keep = 0;
  return MPI_SUCCESS;
}

static int forget(MPI_Comm comm, int key, void *value, void *extra) {
  c_delete_in_finalize();
  return MPI_SUCCESS;
}

static int query(void *extra, MPI_Status *status) {
  c_query();
  return MPI_SUCCESS;
}

static int release(void *extra) {
  return MPI_SUCCESS;
}

static int cancel(void *extra, int complete) {
  return MPI_SUCCESS;
}

static void *work(void *unused) {
  beside_a_wait();
  return NULL;
}

#if MPI_VERSION >= 4
static void add_many(void *in, void *out, MPI_Count *length, MPI_Datatype *type) {
  large_operator();
}
#endif

/* Two values make one application of an operator, on whichever rank. */
static void reduce(MPI_Op op) {
  int in = 1;
  int out;
  MPI_Reduce(&in, &out, 1, MPI_INT, op, 0, MPI_COMM_WORLD);
}

void on_both_ranks(int rank) {
  MPI_Op op;
  pthread_t thread;
  if (rank == 0) {
    pthread_create(&thread, NULL, work, NULL);
  }
  MPI_Op_create(add, 1, &op);
  reduce(op);
#if MPI_VERSION >= 4
  MPI_Op_create_c(add_many, 1, &op);
  reduce(op);
#endif
  if (rank == 0) {
    pthread_join(thread, NULL);
  }
}

/* The other rank waits in MPI meanwhile. */
void on_one_rank(void) {
  int key;
  MPI_Comm comm;
  MPI_Comm other;
  MPI_Errhandler handler;
  MPI_Request request;
  MPI_Status status;
  MPI_Comm_dup(MPI_COMM_SELF, &comm);
  MPI_Comm_create_keyval(copy, MPI_COMM_NULL_DELETE_FN, &key, NULL);
  MPI_Comm_set_attr(comm, key, NULL);
  MPI_Comm_dup(comm, &other);
  MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, forget, &key, NULL);
  MPI_Comm_set_attr(MPI_COMM_SELF, key, NULL);
  MPI_Grequest_start(query, release, cancel, NULL, &request);
  MPI_Grequest_complete(request);
  MPI_Wait(&request, &status);
  MPI_Comm_create_errhandler(handle, &handler);
  MPI_Comm_set_errhandler(comm, handler);
  MPI_Send(NULL, 0, MPI_INT, 99, 0, comm);
  MPI_Comm_create_errhandler(jump, &handler);
  MPI_Comm_set_errhandler(comm, handler);
  if (setjmp(escape) == 0) {
    MPI_Send(NULL, 0, MPI_INT, 99, 0, comm);
  }
  after_a_jump();
}
