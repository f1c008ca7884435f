/* The probe's gate, with what the safety check needs beside it. */
#include "probe/gate.c"

#define CALL(name, ...) ENTRY(MPI_##name) ENTRY(PMPI_##name)
#include "more.h"

/* The gate would wait for MPI_Init, and so miss the calls before it. */
static __attribute__((constructor)) void load_at_once(void) {
  int error = errno;
  prepare();
  const struct link_map *mpi = object_of(dlsym(RTLD_NEXT, "PMPI_Get_version"));
  dlerror();
  if (mpi != NULL && probe == NULL) {
    struct contents file = map_file(setting("RANKSUM_PROBE_LIBRARY"));
    if (memmem(file.bytes, file.size, soname_of(mpi), strlen(soname_of(mpi)) + 1) != NULL) {
      load_the_probe(mpi);
    }
    unmap_file(file);
  }
  errno = error;
}
