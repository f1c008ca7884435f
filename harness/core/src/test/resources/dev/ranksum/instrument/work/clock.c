/* Asks the counter as the preloaded library does. It ends with an error if an answer is wrong. */
#include <assert.h>
#include <math.h>
#include <pthread.h>
#include <valgrind/valgrind.h>

#include "counter/requests.h"

#define ASK(request, argument) (long)VALGRIND_DO_CLIENT_REQUEST_EXPR(0, request, argument, 0, 0, 0, 0)

enum { TURNS = 10000 };

static volatile double x = 3, y;
static long shared;

#define LOOP(name, step)              \
  static void *name(void *unused) {   \
    for (int i = 0; i < TURNS; i++) { \
      step;                           \
    }                                 \
    return NULL;                      \
  }
LOOP(multiply, y = x * x)
LOOP(divide, y = x / x)
LOOP(take_roots, y = sqrt(x))
LOOP(add_atomically, __atomic_fetch_add(&shared, 1, __ATOMIC_RELAXED))

static void *in_another_thread(void *unused) {
  pthread_t thread;
  pthread_create(&thread, NULL, divide, NULL);
  return (void *)(long)pthread_join(thread, NULL);
}

static void *switched_off(void *unused) {
  (void)ASK(SET_THE_STATE, UNCOUNTED);
  divide(NULL);
  add_atomically(NULL);
  return (void *)ASK(SET_THE_STATE, COUNTED);
}

static long each_turn(enum request request, void *(*loop)(void *)) {
  long before = ASK(request, 0);
  loop(NULL);
  return (ASK(request, 0) - before) / TURNS;
}

int main(void) {
  if (!RUNNING_ON_VALGRIND) {
    return 0;
  }
  long plain = each_turn(READ_THE_CLOCK, multiply);
  assert(plain > 2 && plain < 12);
  assert(each_turn(READ_THE_CLOCK, divide) == plain + 15);
  assert(each_turn(READ_THE_CLOCK, take_roots) > 15);
  assert(each_turn(READ_THE_CLOCK, in_another_thread) == 0);
  assert(each_turn(READ_THE_CLOCK, switched_off) == 0);
  assert(each_turn(READ_THE_ATOMICS, add_atomically) == 1);
  assert(each_turn(READ_THE_ATOMICS, divide) == 0);
  assert(each_turn(READ_THE_ATOMICS, switched_off) == 0);
}
