/* A program's record, ID.txt: its rank, what it is, and the tools that its count holds for. */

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
  fprintf(record.file, "ranksum-work 2\nrank %d\nprogram %.*s\n", rank, (int)strcspn(program, "\r\n"),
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

/* Valgrind shows a program one of a few fixed processors, by which libc and others pick their code. */
static const char *processor_class(void) {
#ifdef __x86_64__
  return __builtin_cpu_supports("avx2") ? "" : __builtin_cpu_supports("avx") ? " without AVX2" : " without AVX";
#else
  return "";
#endif
}

static void describe_machine(FILE *record) {
  struct utsname system;
  uname(&system);
  fprintf(record, "basis %s%s\n", system.machine, processor_class());
#ifdef __GLIBC__
  fprintf(record, "basis glibc %s\n", gnu_get_libc_version());
#endif
}

static void describe_program(FILE *record, const char *executable, struct contents file) {
  /* The machine decides which program a name such as awk or python3 stands for. */
  const char *real = real_path(executable);
  if (is_of_the_system(real) && strcmp(name_of(real), name_of(executable)) != 0) {
    fprintf(record, "basis %s\n", name_of(real));
  }
  /* Each compiler leaves a note, which ends in a zero. */
  struct contents notes = section_of(file, ".comment");
  for (size_t at = 0; at < notes.size; at += strnlen(notes.bytes + at, notes.size - at) + 1) {
    const char *note = text("%.*s", (int)(notes.size - at), notes.bytes + at);
    fprintf(record, "compiler %.*s\n", (int)strcspn(note, "\r\n"), note);
  }
  /* With symbols, Callgrind's own file shows an MPI that the library could not get in front of. */
  if (section_of(file, ".symtab").size == 0 && holds_an_mpi(file)) {
    fputs("mpi suspected\n", record);
  }
}
