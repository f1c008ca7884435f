/* The job's one file. Rank 0 begins it when MPI starts, so that a job that never finalizes can be
 * told from one that the probe never saw, and fills it when MPI ends. In a whole test, each rank
 * does the same with a part of its own, and Ranksum puts the parts of a job together. */

static char record_path[PATH_MAX + 64];
static tally run_began;

/* The totals as they were at MPI_Init, in a program that had opened a session by then. */
static struct totals *before_init;

static void start_record(int ranks) {
  FILE *file = NULL;
  for (int job = 1; file == NULL; job++) {
    snprintf(record_path, sizeof record_path, "%s/ranksum-probe.%d.txt", ranksum_gate.folder, job);
    file = fopen(record_path, "wx");
    if (file == NULL && errno != EEXIST) {
      give_up("cannot write ", record_path);
    }
  }
  fprintf(file, "ranksum-probe 2 ranks %d\n", ranks);
  fclose(file);
}

static void start_part(void) {
  if (ranksum_gate.is_whole_test && *record_path == '\0') {
    struct timespec time;
    char rest[PATH_MAX];
    clock_gettime(CLOCK_REALTIME, &time);
    snprintf(rest, sizeof rest, "%lld%06ld %s", (long long)time.tv_sec, time.tv_nsec / 1000, program_invocation_short_name);
    ranksum_gate.leave(record_path, "part", ranksum_gate.lineage, rest);
  }
}

/* The reader notices a part that is missing or cut short, so the test goes on. */
static void finish_part(const char *text, size_t length, int rank, int ranks) {
  FILE *file = fopen(record_path, "a");
  if (file != NULL) {
    fprintf(file, "rank %d of %d\n%.*send\n", rank, ranks, (int)length, text);
    fclose(file);
  }
}

/* getrusage would give the launcher's peak, where that was higher before it started the rank. */
static tally peak_memory(void) {
  char line[256];
  tally kibibytes = 0;
  FILE *status = fopen("/proc/self/status", "r");
  if (status != NULL) {
    while (kibibytes == 0 && fgets(line, sizeof line, status) != NULL) {
      sscanf(line, "VmHWM: %llu", &kibibytes);
    }
    fclose(status);
  }
  return kibibytes << 10;
}

static void print_list(FILE *out, const tally *values, int count) {
  for (int i = 0; i < count; i++) {
    fprintf(out, " %llu", values[i]);
  }
  fputc('\n', out);
}

static void print_file_function(FILE *out, const struct file_function *function) {
  for (int i = 0; i < OPERATIONS; i++) {
    if (function->posix[i].calls > 0) {
      fprintf(out, "posix %s %llu %llu\n", operation_names[i], function->posix[i].calls,
              function->posix[i].nanoseconds);
    }
  }
  fputs("requests", out);
  print_list(out, function->sizes, REQUEST_CLASSES);
}

static void print_calls(FILE *out, const struct totals *of) {
  for (int i = 0; i < FUNCTIONS; i++) {
    if (of[i].calls > 0) {
      if (of == totals && i >= ID_File_open) {
        print_file_function(out, file_function(i));
      }
      fprintf(out, "call MPI_%s %llu %llu %llu\n", function_names[i], of[i].calls, of[i].bytes,
              of[i].nanoseconds);
    }
  }
}

static void print_rank(FILE *out, int rank) {
  struct timespec cpu;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &cpu);
  tally wall = now() - run_began;
  fprintf(out, "rank %d %llu %llu %llu %llu %llu %llu\n", rank, wall,
          wall - main_thread_in_mpi, cpu.tv_sec * 1000000000ULL + cpu.tv_nsec, peak_memory(),
          peak_in_flight, open_requests);
  fputs("messages", out);
  print_list(out, message_sizes, SIZE_CLASSES);
  for (size_t i = 0; i < peers.capacity; i++) {
    const struct entry *peer = &peers.entries[i];
    if (peer->used) {
      fprintf(out, "peer %llu %llu %llu\n", peer->key, peer->count, peer->bytes);
    }
  }
  print_calls(out, totals);
  print_sites(out, NULL);
  for (int i = 0; i < phase_count; i++) {
    fprintf(out, "phase %s %llu\n", phases[i].name, phases[i].nanoseconds);
    print_calls(out, phases[i].totals);
    print_sites(out, &phases[i]);
  }
  if (before_init != NULL) {
    fputs("before_init\n", out);
    print_calls(out, before_init);
  }
}

/* Asks one rank after the other, so that rank 0 never holds more than one rank's text. */
static void collect(FILE *file, MPI_Comm comm) {
  for (int rank = 1; rank < members(comm); rank++) {
    MPI_Status status;
    int length;
    PMPI_Send(NULL, 0, MPI_CHAR, rank, 0, comm);
    PMPI_Probe(rank, 0, comm, &status);
    PMPI_Get_count(&status, MPI_CHAR, &length);
    char *text = allocated(malloc(length));
    PMPI_Recv(text, length, MPI_CHAR, rank, 0, comm, MPI_STATUS_IGNORE);
    fwrite(text, 1, length, file);
    free(text);
  }
}

#include "farewell.h"

/* The calls of the program's callbacks within MPI_Finalize, which are all that the totals hold. */
static void print_callbacks(FILE *out) {
  static struct totals late[FUNCTIONS];
  memcpy(late, totals, sizeof late);
  fputs("finalize\n", out);
  print_calls(out, late);
}

/* Takes each rank's text, and frees the communicator. */
static void finish_record(const char *text, size_t length, MPI_Comm comm) {
  if (own_rank(comm) == 0) {
    FILE *file = fopen(record_path, "a");
    if (file == NULL) {
      give_up("cannot write ", record_path);
    }
    fwrite(text, 1, length, file);
    collect(file, comm);
    if (ferror(file) || fputs("end\n", file) == EOF || fclose(file) != 0) {
      give_up("cannot write ", record_path);
    }
  } else {
    PMPI_Recv(NULL, 0, MPI_CHAR, 0, 0, comm, MPI_STATUS_IGNORE);
    PMPI_Send(text, (int)length, MPI_CHAR, 0, 0, comm);
  }
  leave_together(comm);
  PMPI_Comm_free(&comm);
}
