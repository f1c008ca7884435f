/* The clock of the critical path, and what a process leaves for its model. */

/* What the thread has spent between polls that found nothing. That is waiting, and no work. */
static PER_THREAD tally spun;

static tally path_clock(void) {
  return read_clock() - spun;
}

/* What the teams' log has charged beyond the clocks of its threads. */
static tally priced_by_all;

/* How many MPI calls the process has logged. The first has the number 1. */
static tally calls_of_mpi;

/* If set, the calling thread runs it for each of them, with its count off. */
static void (*at_a_call_of_mpi)(tally number);

/* ID.PID.EXTENSION, beside the program's record. The path has PATH_MAX bytes. */
static char *file_of_this_process(char *path, const char *extension) {
  snprintf(path, PATH_MAX, "%.*s%d.%s", (int)(strlen(record) - strlen("txt")), record, (int)getpid(), extension);
  return path;
}
