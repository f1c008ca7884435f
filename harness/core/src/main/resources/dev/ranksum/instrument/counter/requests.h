/* What the preloaded library may ask of the counter. Each request is about the thread that makes it. */

enum request {
  /* With an enum thread_state. */
  SET_THE_STATE = VG_USERREQ_TOOL_BASE('R', 'S'),
  READ_THE_CLOCK,
  READ_THE_ATOMICS,
  /* Of all threads, also those that have ended. */
  READ_THE_SURCHARGES,
  /* With a struct cost to fill. */
  READ_THE_COST,
  /* Drops all that the process has counted. */
  FORGET_THE_COSTS,
  /* Writes what the process has counted as a part of its file, with a title. */
  END_THE_PART
};

enum thread_state {
  COUNTED = 1,
  /* Nothing is counted, but the thread still uses the simulated caches. */
  UNCOUNTED,
  /* Nothing is counted, and the caches stay as they are. */
  UNSEEN
};

struct cost {
  unsigned long long instructions;
  /* Of data. */
  unsigned long long accesses;
  /* Of code and data, in the first level and in the last. */
  unsigned long long misses;
  unsigned long long last_misses;
};
