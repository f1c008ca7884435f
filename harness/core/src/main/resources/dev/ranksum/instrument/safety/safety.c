/* The library of the safety check. The gate loads it into each rank in place of the probe. It logs each
 * call as events, and watches the buffers. Like the probe, it needs no wrappers for Fortran.
 * With RANKSUM_CLOCK it is the log of the critical path, which has each call's clock and watches nothing. */
#undef _FORTIFY_SOURCE
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "probe/headers.h"
#include "declared.h"

/* Each part builds on those before it. */
#include "probe/gate.h"
#include "probe/parameters.h"
#include "probe/farewell.h"
#ifdef RANKSUM_CLOCK
#include "unchecked.h"
#else
#include "watch.h"
#endif
#include "base.h"
#include "map.h"
#include "log.h"
#include "sites.h"
#include "types.h"
#include "communicators.h"
#ifndef RANKSUM_CLOCK
#include "buffers.h"
#endif
#include "kinds.h"
#include "posts.h"
#include "messages.h"
#include "collectives.h"
#include "requests.h"
#ifdef RANKSUM_CLOCK
#include "clocked.h"
#include "answers.h"
#define IS_STEERED 1
#else
#include "polls.h"
#include "board.h"
#include "order.h"
#define IS_STEERED (seat != NULL)
#define PASS_ON(is_the_programs, call) (call)
#define before_a_call(call)
#define after_the_last_call()
#define after_a_call(call, result) 1
#endif
#include "calls.h"

static void *next_definition(void **cache, const char *symbol) {
  if (__atomic_load_n(cache, __ATOMIC_RELAXED) == NULL) {
    __atomic_store_n(cache, ranksum_gate.next_definition(symbol), __ATOMIC_RELAXED);
  }
  return *cache;
}

/* A function's parameters hide these. So one piece of code collects the arguments of all functions. */
static const void *const in, *const out;
static const int count, count2, tag, root, n2;
static int peer, n;
static const int *const counts, *const counts2;
static const MPI_Datatype type, type2, *const types, *const types2;
static const MPI_Comm comm;
static MPI_Comm *const new_comm;
static MPI_Message *const message;
static MPI_Request *const request;
static const MPI_Request handle, *const handles;
static int *const flag, *const place;
static const MPI_Op op;
static MPI_Status *status, **const no_status = &status;

#define ARGUMENTS                                                                                               \
  (struct arguments) {                                                                                          \
    .first = {in, count, type, counts, types}, .second = {out, count2, type2, counts2, types2},                 \
    .has_large_counts = sizeof *counts > sizeof(int) || sizeof *counts2 > sizeof(int),                          \
    .peer = peer, .tag = tag, .root = root, .n = n, .n2 = n2, .op = op, .comm = comm, .new_comm = new_comm,     \
    .message = message, .request = request, .handles = handle != 0 ? &handle : handles, .status = status,       \
    .flag = flag, .place = place                                                                                \
  }

/* IF_DECLARED(MPI_Send)(code) is that code, or nothing. */
#define KEEP(...) __VA_ARGS__
#define DROP(...)
#define SECOND(first, second, ...) second
#define KEEP_OR_DROP(...) SECOND(__VA_ARGS__, DROP, ~)
#define IF_DECLARED(symbol) KEEP_OR_DROP(HAS_##symbol)

#define ENTRY(symbol, watch, ...)                                                            \
  int entry_##symbol(DECLARE(__VA_ARGS__)) __asm__(#symbol);                                 \
  int entry_##symbol(DECLARE(__VA_ARGS__)) {                                                 \
    static void *next;                                                                       \
    return watch(next_definition(&next, #symbol), __builtin_frame_address(0), __VA_ARGS__);  \
  }

#define WRAP(symbol, name, ...)                                                                                 \
  IF_DECLARED(symbol)(                                                                                          \
  static __attribute__((noinline)) int watch_##symbol(int (*real)(DECLARE(__VA_ARGS__)), uintptr_t *frame,      \
                                                      DECLARE(__VA_ARGS__)) {                                   \
    struct call call;                                                                                           \
    call.given = ARGUMENTS;                                                                                     \
    call.function = ID_##name;                                                                                  \
    call.frame = frame;                                                                                         \
    enum entrance entrance = enter(&call);                                                                      \
    if (entrance == ANSWERED || entrance == HIDDEN) {                                                           \
      return entrance == ANSWERED ? MPI_SUCCESS : PASS_ON(whereabouts != IN_THIS_LIBRARY, real(__VA_ARGS__));   \
    }                                                                                                           \
    if (&status != no_status) {                                                                                 \
      status = call.given.status;                                                                               \
    }                                                                                                           \
    WATCH_ENTER(name, __VA_ARGS__);                                                                             \
    if (entrance == UNLOGGED) {                                                                                 \
      return watch_leave(watched, PASS_ON(whereabouts != IN_THIS_LIBRARY, real(__VA_ARGS__)), 0);               \
    }                                                                                                           \
    struct call *open __attribute__((cleanup(close_call))) = &call;                                             \
    int source = IS_STEERED ? steer(&call) : MPI_ANY_SOURCE;                                                    \
    if (source != MPI_ANY_SOURCE) {                                                                             \
      *(kinds[ID_##name].kind == EXCHANGES || kinds[ID_##name].kind == COMPLETES ? &n : &peer) = source;        \
    }                                                                                                           \
    return watch_leave(watched, leave(&call, PASS_ON(1, real(__VA_ARGS__))), 0);                                \
  }                                                                                                             \
  ENTRY(symbol, watch_##symbol, __VA_ARGS__)                                                                    \
  ENTRY(P##symbol, watch_##symbol, __VA_ARGS__))

#define COUNT int
#define DISPL int
#define CALL(name, accounting, ...) WRAP(MPI_##name, name, __VA_ARGS__)
#define MPIX(name, accounting, ...) WRAP(MPIX_##name, name, __VA_ARGS__)
#define DATA CALL
#define PLAN(...) CALL(__VA_ARGS__) MPIX(__VA_ARGS__)
#define WAIT(name, length, done, which, ...) CALL(name, , __VA_ARGS__)
#define SPAWN CALL
CALL(Abort, , comm, n)
#include "more.h"
#include "functions.h"

#undef COUNT
#undef DISPL
#define COUNT MPI_Count
#define DISPL MPI_Aint
#define CALL(...)
#define WAIT(...)
#define SPAWN(...)
#define DATA(name, accounting, ...) WRAP(MPI_##name##_c, name, __VA_ARGS__)
#define MPIX(name, accounting, ...) WRAP(MPIX_##name##_c, name, __VA_ARGS__)
#define PLAN DATA
#include "functions.h"

/* The gate has two frames between the program and these, so their site is found by walking the stack. */
#define STARTS_OR_ENDS(symbol, name)                                                          \
  int entry_##symbol(void *a, void *b, void *c, void *d) __asm__(#symbol);                    \
  int entry_##symbol(void *a, void *b, void *c, void *d) {                                    \
    static void *next;                                                                        \
    return start_or_end(ID_##name, next_definition(&next, #symbol), a, b, c, d);        \
  }
#define WITH_ITS_TWIN(name) STARTS_OR_ENDS(MPI_##name, name) STARTS_OR_ENDS(PMPI_##name, name)

WITH_ITS_TWIN(Init)
WITH_ITS_TWIN(Init_thread)
WITH_ITS_TWIN(Session_init)
WITH_ITS_TWIN(Finalize)
