/* Notes where each loaded object lies, and each entry of a runtime that it imports and this library does not know. */

/* By their beginnings: entries that neither wait for a thread nor hand work to one. They count as the caller's work. */
static const char *const harmless_entries[] = {
    "GOMP_alloc", "GOMP_free", "GOMP_error", "GOMP_warning", "GOMP_cancellation_point", "GOMP_loop_end_nowait",
    "GOMP_sections_end_nowait", "GOMP_offload_", "GOMP_task_reduction_remap", "GOMP_taskgroup_reduction_",
    "GOMP_target_data", "GOMP_target_end_data", "GOMP_target_enter_exit_data", "GOMP_target_update",
    "__kmpc_aligned_alloc", "__kmpc_alloc", "__kmpc_calloc", "__kmpc_realloc", "__kmpc_free", "__kmpc_init_allocator",
    "__kmpc_destroy_allocator", "__kmpc_error", "__kmpc_global_", "__kmpc_bound_", "__kmpc_in_parallel",
    "__kmpc_ok_to_fork", "__kmpc_push_", "__kmpc_for_static_", "__kmpc_dist_for_static_", "__kmpc_dispatch_deinit",
    "__kmpc_master", "__kmpc_end_master", "__kmpc_masked", "__kmpc_end_masked", "__kmpc_scope", "__kmpc_end_scope",
    "__kmpc_flush", "__kmpc_cancellationpoint", "__kmpc_threadprivate", "__kmpc_omp_reg_task_with_affinity",
    "__kmpc_taskred_init", "__kmpc_task_reduction_init", "__kmpc_task_reduction_get_th_data",
    "__kmpc_atomic_fixed1", "__kmpc_atomic_fixed2", "__kmpc_atomic_fixed4", "__kmpc_atomic_fixed8",
    "__kmpc_atomic_float4", "__kmpc_atomic_float8", "__tgt_register_", "__tgt_unregister_",
};

/* An entry that cannot be seen may be called in any region. */
static int has_unknown_entries;

static int begins_with(const char *text, const char *beginning) {
  return strncmp(text, beginning, strlen(beginning)) == 0;
}

static int is_unknown_entry(const char *name) {
  if (!begins_with(name, "GOMP_") && !begins_with(name, "__kmpc_") && !begins_with(name, "__tgt_") &&
      !begins_with(name, "GOACC_")) {
    return 0;
  }
  for (size_t i = 0; i < sizeof harmless_entries / sizeof *harmless_entries; i++) {
    if (begins_with(name, harmless_entries[i])) {
      return 0;
    }
  }
  return strcmp(name, "__kmpc_begin") != 0 && strcmp(name, "__kmpc_end") != 0 &&
         object_of(dlsym(RTLD_DEFAULT, name)) != object_of((void *)is_unknown_entry);
}

static void check_relocations(const struct link_map *object, long table_tag, long size_tag, size_t first) {
  const ElfW(Rela) *table = address_in(object, entry_of(object, table_tag));
  const ElfW(Sym) *symbols = address_in(object, entry_of(object, DT_SYMTAB));
  const char *names = text_in(object, 0);
  for (size_t i = first, count = entry_of(object, size_tag) / sizeof *table; i < count; i++) {
    const ElfW(Sym) *symbol = &symbols[ELF64_R_SYM(table[i].r_info)];
    const char *name = names + symbol->st_name;
    if (symbol->st_shndx == SHN_UNDEF && (*name == 'G' || *name == '_') && is_unknown_entry(name)) {
      has_unknown_entries = 1;
      note_of_teams("unfollowed %s\n", name);
    }
  }
}

static int look_at_an_object(struct dl_phdr_info *object, size_t size, void *is_first) {
  if (*(int *)is_first) {
    *(int *)is_first = 0;
    if (__atomic_exchange_n(&team_log.objects_seen, object->dlpi_adds, __ATOMIC_RELAXED) == object->dlpi_adds) {
      return 1;
    }
  }
  /* The loader has no name for the executable. */
  char file[PATH_MAX];
  if (realpath(*object->dlpi_name == '\0' ? "/proc/self/exe" : object->dlpi_name, file) == NULL) {
    return 0;
  }
  for (const ElfW(Phdr) *part = object->dlpi_phdr; part < object->dlpi_phdr + object->dlpi_phnum; part++) {
    tally start = object->dlpi_addr + part->p_vaddr;
    tally own = (tally)look_at_an_object;
    if (part->p_type == PT_LOAD && (part->p_flags & PF_X) && (own < start || own >= start + part->p_memsz)) {
      note_of_teams("object %llx %llx %llx %.*s\n", start, start + part->p_memsz, (tally)object->dlpi_addr,
                    (int)strcspn(file, "\r\n"), file);
    } else if (part->p_type == PT_DYNAMIC) {
      struct link_map map = {.l_addr = object->dlpi_addr, .l_ld = (ElfW(Dyn) *)start};
      check_relocations(&map, DT_JMPREL, DT_PLTRELSZ, 0);
      check_relocations(&map, DT_RELA, DT_RELASZ, entry_of(&map, DT_RELACOUNT));
    }
  }
  return 0;
}

static void look_at_new_objects(void) {
  int is_first = 1;
  dl_iterate_phdr(look_at_an_object, &is_first);
}
