/* Open MPI kills the other ranks when one exits with an error, also after MPI_Finalize. A case may expect
 * that exit code. So such a rank waits until the others, which are on their way out, have their records. */
#include <dirent.h>

/* Whether the file is the record of a rank in a job of this size, and has no end yet. */
static int is_unfinished(const char *path, int ranks) {
  char head[2 * PATH_MAX] = "", tail[6] = "";
  int size = 0, file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0) {
    return 0;
  }
  const char *line = read(file, head, sizeof head - 1) > 0 ? strstr(head, "\nrank ") : NULL;
  int has_ended = lseek(file, -5, SEEK_END) >= 0 && read(file, tail, 5) == 5 && strcmp(tail, "\nend\n") == 0;
  close(file);
  /* A record is empty for a moment while it is written again. */
  return *head == '\0' || (line != NULL && sscanf(line, " rank %*d %d", &size) == 1 && size == ranks && !has_ended);
}

static int any_is_unfinished(int ranks) {
  char path[PATH_MAX];
  int found = 0;
  DIR *folder = opendir(case_folder);
  for (struct dirent *entry; folder != NULL && !found && (entry = readdir(folder)) != NULL;) {
    snprintf(path, sizeof path, "%s/%s", case_folder, entry->d_name);
    found = starts_with(entry->d_name, "ranksum-" INSTRUMENT ".") && is_unfinished(path, ranks);
  }
  if (folder != NULL) {
    closedir(folder);
  }
  return found;
}

static void wait_for_the_other_ranks(int ranks) {
  enum { MOST_TURNS = 1500, NANOSECONDS = 20000000 };
  int has_finalized = 0;
  is_busy++;
  int (*ask)(int *) = dlsym(RTLD_DEFAULT, "PMPI_Finalized");
  if (ask != NULL && ask(&has_finalized) == 0 && has_finalized) {
    for (int turn = 0; turn < MOST_TURNS && any_is_unfinished(ranks); turn++) {
      nanosleep(&(struct timespec){.tv_nsec = NANOSECONDS}, NULL);
    }
  }
  is_busy--;
}
