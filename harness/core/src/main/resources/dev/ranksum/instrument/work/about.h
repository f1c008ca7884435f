/* The file PID.txt beside Callgrind's PID.out: the rank, and the tools that the count holds for. */

/* The notes that compilers leave in a program, each ended by a zero. */
static char compilers[2048];
static size_t compilers_length;

static int read_at(FILE *file, long offset, void *into, size_t size) {
  return fseek(file, offset, SEEK_SET) == 0 && fread(into, 1, size, file) == size;
}

static void find_compilers(const char *program) {
  FILE *file = fopen(program, "r");
  ElfW(Ehdr) header;
  ElfW(Shdr) names;
  ElfW(Shdr) section;
  if (file == NULL) {
    return;
  }
  if (read_at(file, 0, &header, sizeof header) &&
      read_at(file, header.e_shoff + header.e_shstrndx * sizeof names, &names, sizeof names)) {
    for (int i = 0; i < header.e_shnum; i++) {
      char name[sizeof ".comment"];
      if (read_at(file, header.e_shoff + i * sizeof section, &section, sizeof section) &&
          read_at(file, names.sh_offset + section.sh_name, name, sizeof name) &&
          memcmp(name, ".comment", sizeof name) == 0) {
        size_t length = section.sh_size < sizeof compilers ? section.sh_size : sizeof compilers - 1;
        compilers_length = read_at(file, section.sh_offset, compilers, length) ? length : 0;
      }
    }
  }
  fclose(file);
}

/* A process that a rank starts inherits its rank. */
static const char *rank(void) {
  static const char *const variables[] = {"OMPI_COMM_WORLD_RANK", "PMI_RANK",     "PMIX_RANK",
                                          "PALS_RANKID",          "SLURM_PROCID", NULL};
  for (int i = 0; variables[i] != NULL; i++) {
    if (getenv(variables[i]) != NULL) {
      return getenv(variables[i]);
    }
  }
  return "0";
}

static void describe_process(unsigned long polls) {
  const char *folder = getenv("RANKSUM_WORK_FOLDER");
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/%d.txt", folder != NULL ? folder : ".", (int)getpid());
  FILE *file = fopen(path, "w");
  if (file == NULL) {
    fprintf(stderr, "ranksum work error: cannot write %s\n", path);
    _exit(1);
  }
  fprintf(file, "ranksum-work 1\nrank %s\npolls %lu\n", rank(), polls);
#ifdef __GLIBC__
  fprintf(file, "libc glibc %s\n", gnu_get_libc_version());
#endif
  for (size_t at = 0; at < compilers_length; at += strlen(compilers + at) + 1) {
    fprintf(file, "compiler %s\n", compilers + at);
  }
  fclose(file);
}
