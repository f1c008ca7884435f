/* TURNS(name) defines a function whose count is known: that of every other such function. */
#define TURNS(name)                                       \
  __attribute__((noinline)) void name(void) {             \
    for (volatile int turn = 0; turn < 100000; turn++) {  \
    }                                                     \
  }
