/* The dynamic section of a library that has been loaded. */

/* An entry of a library's dynamic section, or 0. */
static inline ElfW(Addr) entry_of(const struct link_map *library, long tag) {
  for (const ElfW(Dyn) *entry = library->l_ld; entry->d_tag != DT_NULL; entry++) {
    if (entry->d_tag == tag) {
      return entry->d_un.d_val;
    }
  }
  return 0;
}

/* The loader has turned some offsets into addresses, and which ones depends on the architecture. */
static inline void *address_in(const struct link_map *library, ElfW(Addr) value) {
  return (void *)(value < library->l_addr ? library->l_addr + value : value);
}

static inline const char *text_in(const struct link_map *library, ElfW(Addr) offset) {
  return (const char *)address_in(library, entry_of(library, DT_STRTAB)) + offset;
}
