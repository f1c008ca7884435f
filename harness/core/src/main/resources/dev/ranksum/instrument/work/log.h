/* Loads the log of MPI's calls, if one was built for the program's MPI, and leaves the process's own clock
 * in ID.PID.path. Whatever is missing there is named by the model, so nothing here ends a program. */

#include "safety/host.h"

static char built_in[PATH_MAX];
static char path_file[PATH_MAX];
static char events_file[PATH_MAX];
static pid_t first_process;
static tally spun_by_all;

static void *log_library;

/* An address in the code that has started MPI. */
static void *starter;

static void *next_definition(const char *symbol, void *caller);

static void *next_for_the_log(const char *symbol) {
  return next_definition(symbol, starter);
}

static void mark_the_strand(struct mark *mark);
static int rewind_the_strand(const struct mark *mark, tally waited);

static void set_a_mark(struct mark *mark) {
  struct cost now = read_cost();
  *mark = (struct mark){path_clock(), .cost = {now.instructions, now.accesses, now.misses, now.last_misses}};
  mark_the_strand(mark);
}

static int take_for_waiting(const struct mark *since, struct turns *sum) {
  struct cost now = read_cost();
  tally waited = path_clock() - since->clock;
  if (!rewind_the_strand(since, waited)) {
    return 0;
  }
  spun += waited;
  __atomic_add_fetch(&spun_by_all, waited, __ATOMIC_RELAXED);
  sum->instructions += now.instructions - since->cost.instructions;
  sum->accesses += now.accesses - since->cost.accesses;
  sum->misses += now.misses - since->cost.misses;
  sum->last_misses += now.last_misses - since->cost.last_misses;
  return 1;
}

static void leave_out_turns(struct turns turns, tally fruitless_polls) {
  polls = fruitless_polls;
  note("turns %llu %llu %llu %llu\n", turns.instructions, turns.accesses, turns.misses, turns.last_misses);
}

static void count_a_call(void) {
  tally number = __atomic_add_fetch(&calls_of_mpi, 1, __ATOMIC_RELAXED);
  if (at_a_call_of_mpi != NULL) {
    at_a_call_of_mpi(number);
  }
}

static int use_the_caches(int uses_them) {
  return go(uses_them ? 1 : IN_A_LOG) != IN_A_LOG;
}

/* A launch that fails after a denial is made again without any. */
static int permits_a_denial(void) {
  static int is_noted;
  int permits = getenv("RANKSUM_WORK_TRUTHFUL") == NULL;
  if (!is_noted) {
    is_noted = 1;
    note_in(path_file, permits ? "denied 1\n" : "truthful 1\n");
  }
  return permits;
}

static void miss_the_log(const char *subject, const char *reason) {
  note_in(path_file, "unlogged %.*s\n", (int)strcspn(reason, "\r\n"), reason);
}

/* Handles of one MPI would crash another. So the library must need one that is loaded, and has this function. */
static int is_built_for(void *function) {
  char path[PATH_MAX + 32], needed[NAME_MAX + 1];
  int matches = 0;
  snprintf(path, sizeof path, "%s/path-needs.txt", built_in);
  FILE *list = fopen(path, "re");
  while (list != NULL && !matches && fscanf(list, "%255s", needed) == 1) {
    void *library = dlopen(needed, RTLD_LAZY | RTLD_NOLOAD);
    matches = library != NULL && dlsym(library, "PMPI_Get_version") == function;
    if (library != NULL) {
      dlclose(library);
    }
  }
  if (list != NULL) {
    fclose(list);
  }
  return matches;
}

/* A serial program may have stubs of MPI's functions. Stubs have no PMPI_ twins. */
static void load_the_log(void *caller) {
  char path[PATH_MAX + 32];
  void *of_mpi = next_definition("PMPI_Get_version", caller);
  starter = caller;
  if (of_mpi == NULL || getpid() != first_process) {
    return;
  }
  snprintf(path, sizeof path, "%s/libranksum-path.so", built_in);
  void *library = NULL;
  if (access(path, R_OK) != 0) {
    miss_the_log("", "unbuilt");
  } else if (!is_built_for(of_mpi)) {
    miss_the_log("", "foreign");
  } else if ((library = dlopen(path, RTLD_LAZY)) == NULL) {
    miss_the_log("", dlerror());
  } else {
    struct host host = {file_of_this_process(events_file, "events"), next_for_the_log, path_clock, set_a_mark,
                        take_for_waiting, leave_out_turns, count_a_call, use_the_caches, permits_a_denial, miss_the_log};
    ((void (*)(const struct host *))dlsym(library, "ranksum_serve"))(&host);
    log_library = library;
  }
}

/* Where a call of the program goes to be logged, or NULL. The count must be off. */
static void *entry_of_the_log(const char *symbol, void **known, void *caller) {
  if (starter == NULL && (strstr(symbol, "MPI_Init") != NULL || strstr(symbol, "MPI_Session_init") != NULL)) {
    load_the_log(caller);
    dlerror();
  }
  if (log_library != NULL && *known == NULL) {
    *known = dlsym(log_library, symbol);
  }
  return log_library != NULL ? *known : NULL;
}

/* What a library costs the loader at the exit would be counted. */
static void unload_the_log(void) {
  void *library = log_library;
  log_library = NULL;
  if (library != NULL) {
    dlclose(library);
  }
}

/* This library must still be open under the name that it was loaded by. */
static void start_the_path(void) {
  Dl_info own;
  if (dladdr(built_in, &own) && realpath(own.dli_fname, built_in) != NULL) {
    *strrchr(built_in, '/') = '\0';
  }
  first_process = getpid();
  file_of_this_process(path_file, "path");
  note_in(path_file, "start %llu\n", path_clock());
}

static void end_the_path(void) {
  int before = go(1);
  if (syscall(SYS_gettid) == first_process) {
    note_in(path_file, "end %llu\nspun %llu\nsurcharge %llu\n", path_clock(), spun_by_all,
            read_surcharges() + priced_by_all);
  }
  go(before);
}
