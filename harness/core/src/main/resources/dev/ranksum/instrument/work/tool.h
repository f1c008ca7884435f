/* The work counter's part of follow.c. */

/* What a shell does beyond starting others is work too. */
#define WATCHES_SHELLS 1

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
  /* With symbols, the counter's own file shows an MPI that the library could not get in front of. */
  if (section_of(file, ".symtab").size == 0 && holds_an_mpi(file)) {
    fputs("mpi suspected\n", record);
  }
}

/* Notes the tools that the count holds for. Returns whether the program can be counted. */
static int describe_for_the_tool(FILE *record, enum kind kind, const char *executable, struct contents file) {
  describe_machine(record);
  if (kind != SHELL) {
    describe_program(record, executable, file);
  }
  return 1;
}

static int needs_the_library(struct contents file) {
  return is_dynamic(file);
}

/* Symbols are bound before the count starts. LD_PRELOAD cannot hold a path with a blank or a colon.
 * The library takes both settings back when it is loaded. */
static void preload(const char *library) {
  int file = open(library, O_RDONLY);
  int high = fcntl(file, F_DUPFD, 200);
  if (high < 0) {
    give_up("open", library);
  }
  close(file);
  const char *others = getenv("LD_PRELOAD");
  setenv("LD_PRELOAD", text("/proc/self/fd/%d:%s", high, others != NULL ? others : ""), 1);
  if (getenv("LD_BIND_NOW") == NULL || *getenv("LD_BIND_NOW") == '\0') {
    setenv("LD_BIND_NOW", "ranksum", 1);
  }
  setenv("RANKSUM_WORK_LIBRARY", text("%d", high), 1);
}

static void prepare_for_the_tool(const char *built, const char *executable, int gets_the_library) {
  if (gets_the_library) {
    preload(text("%s/libranksum-work.so", built));
  }
  const char *name = name_of(real_path(executable));
  int is_python = gets_the_library && (starts_with(name, "python") || starts_with(name, "platform-python"));
  setenv("RANKSUM_WORK_PYTHON", is_python ? "yes" : "", 1);
}

/* Otherwise the library starts the count, once the dynamic loader has done its work. */
static char **add_options_of_the_tool(char **next, const struct launch *launch, const char *id, int starts_at_once) {
  *next++ = starts_at_once ? "--count-at-once=yes" : "--count-at-once=no";
  *next++ = file_option("--log-file", launch, id, "%p.log");
  *next++ = file_option("--counts-file", launch, id, "%p.out");
  return next;
}
