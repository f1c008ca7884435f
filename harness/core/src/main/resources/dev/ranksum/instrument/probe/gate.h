/* What the gate offers to the probe that it loads. */
extern struct gate {
  /* What the wrappers have told it. The program may clear its environment. */
  const char *folder;
  const char *wrapper;
  int has_phases;

  /* A whole test must end as it would without the probe, and some of its ranks may go unseen. */
  int is_whole_test;

  /* The file that stands for this rank until it is counted. */
  const char *ticket;

  /* This process's place in the tree of processes. */
  const char *lineage;

  /* The definition that the gate's own hides. */
  void *(*next_definition)(const char *symbol);

  /* Creates a file of the probe's with a line in it. Its path goes to a buffer of PATH_MAX bytes. */
  int (*leave)(char *path, const char *kind, const char *subject, const char *rest);

  /* Tells of calls that are not counted. Outside a whole test, this ends the process. */
  void (*miss)(const char *subject, const char *reason);

  /* The probe sets this, to hear of an _exit. */
  void (*before_sudden_exit)(int code);
} ranksum_gate;
