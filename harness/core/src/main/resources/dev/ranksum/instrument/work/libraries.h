/* The constructors and destructors of MPI's libraries, and of those that they need, explore the
 * machine and are no work of the program's. Each is replaced by a relay that turns the count off. */
#ifdef __GLIBC__

#include "dynamic.h"

/* The page stays writable, since it may also hold data. */
static void replace(ElfW(Addr) *entry, ElfW(Addr) base) {
  /* Half of the relays are kept for the program. A function that gets none is counted. */
  static int left = RELAYS / 2;
  size_t before = (size_t)entry % getpagesize();
  if (left-- > 0 && mprotect((char *)entry - before, before + sizeof *entry, PROT_READ | PROT_WRITE) == 0) {
    *entry = relay_to(base + *entry, 1) - base;
  }
}

static void replace_all(const struct link_map *library, ElfW(Addr) array, long size_tag) {
  for (size_t i = 0; i < entry_of(library, size_tag) / sizeof array; i++) {
    replace((ElfW(Addr) *)address_in(library, array) + i, 0);
  }
}

static const struct link_map *loaded_as(const char *name) {
  for (const struct link_map *library = _r_debug.r_map; library != NULL; library = library->l_next) {
    const char *slash = strrchr(library->l_name, '/');
    if (slash != NULL && strcmp(slash + 1, name) == 0) {
      return library;
    }
  }
  return NULL;
}

static void leave_out(const struct link_map *library) {
  static const struct link_map *done[RELAYS / 4];
  static size_t count;
  for (size_t i = 0; i < count; i++) {
    if (done[i] == library) {
      return;
    }
  }
  if (library == NULL || count == sizeof done / sizeof *done) {
    return;
  }
  done[count++] = library;
  for (ElfW(Dyn) *entry = library->l_ld; entry->d_tag != DT_NULL; entry++) {
    if (entry->d_tag == DT_INIT || entry->d_tag == DT_FINI) {
      replace(&entry->d_un.d_ptr, library->l_addr);
    } else if (entry->d_tag == DT_INIT_ARRAY) {
      replace_all(library, entry->d_un.d_ptr, DT_INIT_ARRAYSZ);
    } else if (entry->d_tag == DT_FINI_ARRAY) {
      replace_all(library, entry->d_un.d_ptr, DT_FINI_ARRAYSZ);
    } else if (entry->d_tag == DT_NEEDED) {
      leave_out(loaded_as(text_in(library, entry->d_un.d_val)));
    }
  }
}

static void leave_out_the_libraries_of_mpi(void) {
  Dl_info object;
  void *library;
  if (dladdr1(dlsym(RTLD_NEXT, "PMPI_Init"), &object, &library, RTLD_DL_LINKMAP)) {
    leave_out(library);
  }
  /* The program must not find this library's error. */
  dlerror();
}

#else

static void leave_out_the_libraries_of_mpi(void) {}

#endif
