/* What can be told of a program from its path and its file. The probe and the work counter share it. */
#include <elf.h>
#include <link.h>
#include <sys/mman.h>

/* Names have a slash, which no name can hold, before and after each. */
#define SHELLS "/sh/bash/dash/ash/ksh/zsh/"

/* The system's programs that do little but start one of their arguments. */
#define WRAPPERS "/env/time/timeout/nice/nohup/setsid/stdbuf/taskset/numactl/xargs/"

/* MPI's launchers. */
#define LAUNCHERS "/mpirun/mpiexec/orterun/prterun/prun/"

static inline const char *name_of(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash != NULL ? slash + 1 : path;
}

/* A dot begins a version or a variant, as in python3.11 and mpirun.mpich. */
static inline int is_among(const char *path, const char *names) {
  char word[NAME_MAX + 3];
  const char *name = name_of(path);
  snprintf(word, sizeof word, "/%.*s/", (int)strcspn(name, "."), name);
  return strstr(names, word) != NULL;
}

static inline int is_of_the_system(const char *path) {
  const char *name = name_of(path);
  return (name == path + strlen("/bin/") && strncmp(path, "/bin/", name - path) == 0) ||
         (name == path + strlen("/usr/bin/") && strncmp(path, "/usr/bin/", name - path) == 0);
}

/* The file that a shell would run for a name. It is written to a buffer of PATH_MAX bytes. */
static inline const char *on_the_path(const char *name, char *found) {
  const char *rest = strchr(name, '/') != NULL ? NULL : getenv("PATH") != NULL ? getenv("PATH") : "/bin:/usr/bin";
  while (rest != NULL) {
    struct stat status;
    int length = strcspn(rest, ":");
    snprintf(found, PATH_MAX, "%.*s%s/%s", length, rest, length == 0 ? "." : "", name);
    if (access(found, X_OK) == 0 && stat(found, &status) == 0 && S_ISREG(status.st_mode)) {
      return found;
    }
    rest = rest[length] == ':' ? rest + length + 1 : NULL;
  }
  return name;
}

/* A file in memory; empty if it cannot be read. */
struct contents {
  const char *bytes;
  size_t size;
};

static inline struct contents map_file(const char *path) {
  struct stat status;
  void *bytes = MAP_FAILED;
  int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file >= 0) {
    if (fstat(file, &status) == 0) {
      bytes = mmap(NULL, status.st_size, PROT_READ, MAP_PRIVATE, file, 0);
    }
    close(file);
  }
  return bytes == MAP_FAILED ? (struct contents){"", 0} : (struct contents){bytes, status.st_size};
}

static inline const void *part_of(struct contents file, size_t offset, size_t size) {
  return offset <= file.size && size <= file.size - offset ? file.bytes + offset : NULL;
}

static inline int mentions(struct contents file, const char *text) {
  return memmem(file.bytes, file.size, text, strlen(text)) != NULL;
}

/* NULL unless the file is a program with words of this code's own size. */
static inline const ElfW(Ehdr) *header_of(struct contents file) {
  const ElfW(Ehdr) *header = part_of(file, 0, sizeof *header);
  return header != NULL && memcmp(header->e_ident, ELFMAG, SELFMAG) == 0 &&
                 header->e_ident[EI_CLASS] == (sizeof(void *) == 8 ? ELFCLASS64 : ELFCLASS32)
             ? header
             : NULL;
}

/* Whether a library can be preloaded into a program. */
static inline int is_dynamic(struct contents file) {
  const ElfW(Ehdr) *header = header_of(file);
  for (int i = 0; header != NULL && i < header->e_phnum; i++) {
    const ElfW(Phdr) *segment = part_of(file, header->e_phoff + i * sizeof *segment, sizeof *segment);
    if (segment != NULL && segment->p_type == PT_INTERP) {
      return 1;
    }
  }
  return 0;
}

/* Whether MPICH, Open MPI or one of their kin is linked into a file. These begin their settings. */
static inline int holds_an_mpi(struct contents file) {
  return mentions(file, "MPIR_CVAR_") || mentions(file, "OMPI_MCA_");
}
