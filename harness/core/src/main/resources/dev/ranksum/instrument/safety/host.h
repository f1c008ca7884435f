/* What some turns of a loop of polls have cost. */
struct turns {
  unsigned long long instructions, accesses, misses, last_misses;
};

/* Where a thread was in its work, and in the log of its team. */
struct mark {
  unsigned long long clock, last_reading;
  struct turns cost;
  const void *strand;
  unsigned event;
  long long cost_of_the_event;
};

/* What the work counter's library gives the log of the critical path, which it loads. */
struct host {
  /* The log's file. */
  const char *path;
  void *(*next_definition)(const char *symbol);
  unsigned long long (*read_clock)(void);
  void (*set_a_mark)(struct mark *mark);
  /* Takes the calling thread's work since a mark off its clock, and adds it to a sum. Returns 0 if it was no mere loop. */
  int (*take_for_waiting)(const struct mark *since, struct turns *sum);
  /* Takes turns out of the process's counts, and tells how many fruitless polls remain in them. */
  void (*leave_out_turns)(struct turns turns, unsigned long long polls);
  void (*count_a_call)(void);
  /* Sets whether the calling thread uses the simulated caches, and returns whether it did. It enters the log without. */
  int (*use_the_caches)(int uses_them);
  /* Whether a call may pass over a request that is complete. It is asked before each such answer. */
  int (*permits_a_denial)(void);
  /* Says why the log is not whole. */
  void (*miss)(const char *subject, const char *reason);
};
