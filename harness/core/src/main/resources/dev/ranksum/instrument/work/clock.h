/* Reads what the counter has counted for the calling thread. All of it stands still while the thread's count
 * is off, and this library's own instructions are no part of it. */

/* The thread's instructions, where a division or a square root weighs more than one. */
static inline tally read_clock(void) {
  return ASK(READ_THE_CLOCK, 0);
}

/* What the clocks of all threads of the process show beyond their instructions. */
static inline tally read_surcharges(void) {
  return ASK(READ_THE_SURCHARGES, 0);
}

/* Its atomic read-modify-write instructions. */
static inline tally read_atomics(void) {
  return ASK(READ_THE_ATOMICS, 0);
}

static inline struct cost read_cost(void) {
  struct cost cost = {0};
  (void)ASK(READ_THE_COST, &cost);
  return cost;
}
