/* What the work counter's library gives the log of the critical path, which it loads. */
struct host {
  /* The log's file. */
  const char *path;
  void *(*next_definition)(const char *symbol);
  unsigned long long (*read_clock)(void);
  /* Takes some of its latest work off the calling thread's clock. A negated amount gives it back. */
  void (*take_for_waiting)(unsigned long long work);
  void (*count_a_call)(void);
  /* Sets whether the calling thread uses the simulated caches, and returns whether it did. It enters the log without. */
  int (*use_the_caches)(int uses_them);
  /* Whether a test may be told that a request is not complete. It is asked before each such answer. */
  int (*permits_a_denial)(void);
  /* Says why the log is not whole. */
  void (*miss)(const char *subject, const char *reason);
};
