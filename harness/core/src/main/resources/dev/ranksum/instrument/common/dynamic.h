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

/* GNU's table of hashes ends with the chain of its highest bucket. */
static inline size_t number_of_symbols(const struct link_map *library) {
  if (entry_of(library, DT_GNU_HASH) == 0) {
    return entry_of(library, DT_HASH) == 0 ? 0 : ((const Elf_Symndx *)address_in(library, entry_of(library, DT_HASH)))[1];
  }
  const Elf32_Word *table = address_in(library, entry_of(library, DT_GNU_HASH));
  const Elf32_Word *buckets = (const Elf32_Word *)((const ElfW(Addr) *)(table + 4) + table[2]);
  Elf32_Word last = 0, first_hashed = table[1];
  for (Elf32_Word i = 0; i < table[0]; i++) {
    last = buckets[i] > last ? buckets[i] : last;
  }
  while (last >= first_hashed && (buckets[table[0] + last - first_hashed] & 1) == 0) {
    last++;
  }
  return last >= first_hashed ? last + 1 : first_hashed;
}

/* The exported function that holds an address, or "". dladdr would wait for any thread that is in dlopen. */
static inline const char *function_at(const struct link_map *library, ElfW(Addr) address) {
  const ElfW(Sym) *symbols = address_in(library, entry_of(library, DT_SYMTAB));
  for (size_t i = 0, count = number_of_symbols(library); i < count; i++) {
    if (ELF64_ST_TYPE(symbols[i].st_info) == STT_FUNC && symbols[i].st_shndx != SHN_UNDEF &&
        address - library->l_addr - symbols[i].st_value < symbols[i].st_size) {
      return text_in(library, symbols[i].st_name);
    }
  }
  return "";
}
