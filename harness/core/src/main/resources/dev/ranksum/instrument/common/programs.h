/* What can be told of a program from its path and its file. The probe and the work counter share it. */
#include <elf.h>
#include <link.h>
#include <sys/mman.h>
#include <sys/xattr.h>

/* Names have a slash, which no name can hold, before and after each. */
#define SHELLS "/sh/bash/dash/ash/ksh/zsh/"

/* The system's programs that do little but start one of their arguments. */
#define WRAPPERS "/env/time/timeout/nice/nohup/setsid/stdbuf/taskset/numactl/xargs/"

/* MPI's launchers. */
#define LAUNCHERS "/mpirun/mpiexec/orterun/prterun/prun/"

/* The helpers of MPI's launchers. */
#define DAEMONS "/orted/prte/prted/hydra_pmi_proxy/hydra_bstrap_proxy/pmi_proxy/"

/* These have a program started elsewhere, by a process that is not their child or in another system. */
#define CONTAINERS "/docker/podman/apptainer/singularity/"
#define REMOTE \
  "/srun/sbatch/salloc/aprun/jsrun/lrun/ibrun/flux/qsub/qrsh/bsub/blaunch/pbsdsh/pbs_tmrsh/ssh/rsh/pdsh/" CONTAINERS

/* Where launchers put a process's rank, and the size of its job. */
static const struct ranking {
  const char *rank;
  const char *size;
} rankings[] = {{"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
                {"PMI_RANK", "PMI_SIZE"},
                {"PMIX_RANK", "SLURM_STEP_NUM_TASKS"},
                {"PALS_RANKID", "PMI_SIZE"},
                {"FLUX_TASK_RANK", "FLUX_JOB_SIZE"},
                {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS"}};

static inline const struct ranking *ranking(void) {
  for (size_t i = 0; i < sizeof rankings / sizeof *rankings; i++) {
    if (getenv(rankings[i].rank) != NULL) {
      return &rankings[i];
    }
  }
  return NULL;
}

static inline int starts_with(const char *whole, const char *start) {
  return strncmp(whole, start, strlen(start)) == 0;
}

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

static inline int lies_in(const char *real, const char *folder) {
  char outer[PATH_MAX];
  return realpath(folder, outer) != NULL && starts_with(real, outer) && real[strlen(outer)] == '/';
}

/* Whether a file lies in a case's folder, the sources or a shared build. The wrapper lies in one of those builds. */
static inline int is_of_the_project(const char *real, const char *folder, const char *source, const char *wrapper) {
  char builds[PATH_MAX];
  snprintf(builds, sizeof builds, "%.*s..", (int)(name_of(wrapper) - wrapper), wrapper);
  return lies_in(real, folder) || lies_in(real, source) || lies_in(real, builds);
}

/* A launcher with one option and no program, such as "mpirun --version". */
static inline int only_answers(char *const *words) {
  return words != NULL && words[0] != NULL && words[1] != NULL && *words[1] == '-' && words[2] == NULL;
}

static inline int any_mentions(char *const *words, const char *wanted) {
  while (words != NULL && *words != NULL && strstr(*words, wanted) == NULL) {
    words++;
  }
  return words != NULL && *words != NULL;
}

/* The loader preloads nothing into such a program. */
static inline int is_privileged(const char *path) {
  struct stat status;
  return (stat(path, &status) == 0 && (status.st_mode & (S_ISUID | S_ISGID)) != 0) ||
         getxattr(path, "security.capability", NULL, 0) > 0;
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

static inline void unmap_file(struct contents file) {
  if (file.size > 0) {
    munmap((void *)file.bytes, file.size);
  }
}

static inline const void *part_of(struct contents file, size_t offset, size_t size) {
  return offset <= file.size && size <= file.size - offset ? file.bytes + offset : NULL;
}

static inline int mentions(struct contents file, const char *text) {
  return memmem(file.bytes, file.size, text, strlen(text)) != NULL;
}

static inline int is_elf(struct contents file) {
  return file.size >= SELFMAG && memcmp(file.bytes, ELFMAG, SELFMAG) == 0;
}

/* NULL unless the file is a program with words of this code's own size. */
static inline const ElfW(Ehdr) *header_of(struct contents file) {
  const ElfW(Ehdr) *header = part_of(file, 0, sizeof *header);
  return header != NULL && is_elf(file) && header->e_ident[EI_CLASS] == (sizeof(void *) == 8 ? ELFCLASS64 : ELFCLASS32)
             ? header
             : NULL;
}

static inline struct contents section_of(struct contents file, const char *name) {
  const ElfW(Ehdr) *header = header_of(file);
  const ElfW(Shdr) *sections =
      header != NULL ? part_of(file, header->e_shoff, header->e_shnum * sizeof *sections) : NULL;
  for (int i = 0; sections != NULL && header->e_shstrndx < header->e_shnum && i < header->e_shnum; i++) {
    const char *named =
        part_of(file, sections[header->e_shstrndx].sh_offset + sections[i].sh_name, strlen(name) + 1);
    const char *bytes = part_of(file, sections[i].sh_offset, sections[i].sh_size);
    if (named != NULL && bytes != NULL && memcmp(named, name, strlen(name) + 1) == 0) {
      return (struct contents){bytes, sections[i].sh_size};
    }
  }
  return (struct contents){"", 0};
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
