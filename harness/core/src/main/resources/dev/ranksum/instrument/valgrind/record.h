/* A program's record, ID.txt: its rank, what it is, and what the tool adds. */

struct record {
  /* The rank, the process, and which of that process's programs this is. */
  const char *id;
  const char *path;
  FILE *file;
};

static struct record start_record(const struct launch *launch, const char *program) {
  int rank = ranking() != NULL ? atoi(getenv(ranking()->rank)) : atoi(launch->parent);
  struct record record = {NULL, NULL, NULL};
  for (int number = 1; record.file == NULL; number++) {
    record.id = text("%d-%d-%d", rank, (int)getpid(), number);
    record.path = text("%s/%s.txt", launch->folder, record.id);
    record.file = fopen(record.path, "wx");
    if (record.file == NULL && errno != EEXIST) {
      give_up("write", record.path);
    }
  }
  fprintf(record.file, "ranksum-" INSTRUMENT " 2\nrank %d\nprogram %.*s\n", rank, (int)strcspn(program, "\r\n"),
          program);
  if (launch->is_whole_test) {
    fprintf(record.file, "test %s/%s\nparent %s/%s\n", name_of(launch->folder), record.id, name_of(launch->folder),
            launch->parent);
  }
  return record;
}

static void finish_record(const struct record *record) {
  if (fclose(record->file) != 0) {
    give_up("write", record->path);
  }
}

static void describe_job(FILE *record, const char *job) {
  if (job != NULL) {
    fprintf(record, "job %s\n", job);
  }
  if (ranking() != NULL && getenv(ranking()->size) != NULL) {
    fprintf(record, "ranks %d\n", atoi(getenv(ranking()->size)));
  }
}
