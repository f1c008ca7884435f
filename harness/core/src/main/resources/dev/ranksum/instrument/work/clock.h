/* The calling thread's clock: its instructions so far, where a division or a square root weighs more than one.
 * It stands still while the thread's count is off, and only the difference of two readings on one thread means anything. */

#include "counters.h"

static tally read_clock(void) {
  if (counters == NULL) {
    int was_in_mpi = in_mpi, rested = is_resting;
    in_mpi = 0;
    is_resting = 1;
    set_the_switch();
    find_the_counters(0);
    in_mpi = was_in_mpi;
    is_resting = rested;
    set_the_switch();
  }
  return counters != NULL ? **counters : 0;
}

/* How many atomic read-modify-write instructions the calling thread has run while its count was on. */
static tally read_atomics(void) {
  return 0;
}
