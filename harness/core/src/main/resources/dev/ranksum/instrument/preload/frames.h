/* What is known of each return address, and the walk up a stack. */

enum party {
  /* The libraries of a language, and a function of Ranksum's that only passes a call on. They work for their caller. */
  OF_A_RUNTIME,
  OF_A_LIBRARY,
  OF_THE_EXECUTABLE,
  OF_OPENMP,
  OF_MPI,
  OF_THE_LOADER,
  OF_AN_INSTRUMENT
};

/* A file of machine code, or a function of Python. */
static struct object {
  struct object *next;
  uintptr_t base;
  const char *loaded_as;
  /* As a record has it. */
  const char *name;
  enum party party;
  int is_python;
  /* Asked only of a library that the loader has called. */
  enum { NOT_ASKED, INSTALLED, THE_PROJECTS } origin;
} *objects;

static struct frame {
  struct frame *next;
  uintptr_t address;
  /* The bytes before the address. They tell when another library has come to lie there. */
  uint64_t code;
  struct rule rule;
  enum party party;
  /* NULL for code that lies in no file. */
  struct object *object;
  /* As a record has it: the call's address within its object, or a line of Python. */
  uintptr_t place;
  /* Of a frame of Ranksum's, and of MPI's if the launch explains; else empty. */
  const char *symbol;
  /* In a record; 0 until it is written. */
  int number;
} *frames[1 << 14];

static int begins_like_one_of(const char *name, const char *starts) {
  for (const char *start = starts; *start != '\0'; start += strcspn(start, " ") + 1) {
    if (strncmp(name, start, strcspn(start, " ")) == 0) {
      return 1;
    }
  }
  return 0;
}

static int is_openmp(const char *path) {
  return begins_like_one_of(name_of(path), "libgomp libomp. libomp- libiomp libnvomp ");
}

static inline int holds(const struct dl_phdr_info *info, uintptr_t address) {
  for (int i = 0; i < info->dlpi_phnum; i++) {
    if (info->dlpi_phdr[i].p_type == PT_LOAD && address - info->dlpi_addr - info->dlpi_phdr[i].p_vaddr < info->dlpi_phdr[i].p_memsz) {
      return 1;
    }
  }
  return 0;
}

/* holder_of gives the base, the name and the dynamic section of the file at an address. If there is no
 * such file, the name is NULL. */
#ifdef DLFO_EH_SEGMENT_TYPE

/* From glibc 2.35 on, this needs no lock. One that another thread has at a fork is never released in the child. */
static struct link_map holder_of(uintptr_t address) {
  struct dl_find_object found;
  return _dl_find_object((void *)address, &found) == 0 ? *found.dlfo_link_map : (struct link_map){0};
}

#else

struct holder {
  uintptr_t address;
  struct link_map library;
};

/* The loader holds a lock meanwhile, so this does nothing that another instrument could see. */
static int find_the_holder(struct dl_phdr_info *info, size_t size, void *argument) {
  static ElfW(Dyn) nothing[] = {{DT_NULL}};
  struct holder *holder = argument;
  if (!holds(info, holder->address)) {
    return 0;
  }
  holder->library = (struct link_map){.l_addr = info->dlpi_addr, .l_name = (char *)info->dlpi_name, .l_ld = nothing};
  for (int i = 0; i < info->dlpi_phnum; i++) {
    if (info->dlpi_phdr[i].p_type == PT_DYNAMIC) {
      holder->library.l_ld = (void *)(info->dlpi_addr + info->dlpi_phdr[i].p_vaddr);
    }
  }
  return 1;
}

static struct link_map holder_of(uintptr_t address) {
  struct holder holder = {address};
  dl_iterate_phdr(find_the_holder, &holder);
  return holder.library;
}

#endif

static int is_the_holder_of(const struct link_map *library, uintptr_t address) {
  return holder_of(address).l_ld == library->l_ld;
}

/* A project's own library may have a name like an MPI's, but no names of the profiling interface. */
static int names_pmpi(const struct link_map *library) {
  struct contents names = {text_in(library, 0), entry_of(library, DT_STRSZ)};
  return mentions(names, "PMPI_") || mentions(names, "pmpi_");
}

static enum party party_of(const struct link_map *library, const char *real) {
  const char *name = name_of(real);
  if (is_the_holder_of(library, getauxval(AT_ENTRY))) {
    return OF_THE_EXECUTABLE;
  } else if (library->l_addr == getauxval(AT_BASE) && !starts_with(name, "ld-musl")) {
    return OF_THE_LOADER;
  } else if (starts_with(name, "libranksum-")) {
    return OF_AN_INSTRUMENT;
  } else if (begins_like_one_of(name, "libopen-pal libopen-rte libpmix. mca_ ") ||
             (begins_like_one_of(name, "libmpi libpmpi libfmpich ") && names_pmpi(library))) {
    return OF_MPI;
  }
  return is_openmp(name) ? OF_OPENMP
         : begins_like_one_of(name, "libc.so libc-2 ld-musl libdl. libdl-2 libpthread libgcc_s libstdc++ libc++ libgfortran ")
             ? OF_A_RUNTIME
             : OF_A_LIBRARY;
}

extern __attribute__((weak)) int Py_IsInitialized(void);

/* Any thread may get here, so no path lies on its stack. */
static struct object *object_of(const struct link_map *library) {
  struct object *object = FIRST_OF(&objects);
  while (object != NULL && (object->base != library->l_addr || strcmp(object->loaded_as, library->l_name) != 0)) {
    object = object->next;
  }
  if (object == NULL) {
    const char *loaded_as = kept_text(library->l_name);
    /* The loader has no name for the executable. */
    const char *real = realpath(*loaded_as != '\0' ? loaded_as : "/proc/self/exe", take_for_good(PATH_MAX));
    real = real != NULL ? real : *loaded_as != '\0' ? loaded_as : "a deleted file";
    object = take_for_good(sizeof *object);
    *object = (struct object){NULL, library->l_addr, loaded_as, real, party_of(library, real)};
    object->is_python = is_the_holder_of(library, (uintptr_t)Py_IsInitialized);
    PUBLISH(&objects, object);
  }
  return object;
}

static inline struct frame **list_of_frames(uintptr_t address) {
  return &frames[scattered(address) >> 50];
}

static inline uint64_t code_before(uintptr_t address) {
  uint64_t code;
  memcpy(&code, (const char *)address - sizeof code, sizeof code);
  return code;
}

static __attribute__((noinline)) struct frame *describe_frame(uintptr_t address) {
  int error = errno;
  struct frame *frame = take_for_good(sizeof *frame);
  *frame = (struct frame){.address = address, .rule = {OUTERMOST}, .party = OF_A_LIBRARY, .symbol = ""};
  struct link_map library = holder_of(address - 1);
  if (library.l_name != NULL) {
    frame->object = object_of(&library);
    frame->code = code_before(address);
    /* The return address itself may belong to the next line, or to the next function. */
    frame->rule = rule_at(address - 1);
    frame->place = address - 1 - frame->object->base;
    frame->party = frame->object->party;
  }
  if (frame->party == OF_AN_INSTRUMENT || (frame->party == OF_MPI && explains)) {
    frame->symbol = kept_text(function_at(&library, address - 1));
  }
  if (frame->party == OF_AN_INSTRUMENT && *frame->symbol != '\0' &&
      !begins_like_one_of(frame->symbol, "MPI PMPI kokkosp_ watch_ ranksum ")) {
    frame->party = OF_A_RUNTIME;
  }
  PUBLISH(list_of_frames(address), frame);
  errno = error;
  return frame;
}

static inline struct frame *frame_at(uintptr_t address) {
  struct frame *frame = FIRST_OF(list_of_frames(address));
  while (frame != NULL && (frame->address != address || (frame->object != NULL && frame->code != code_before(address)))) {
    frame = frame->next;
  }
  return frame != NULL ? frame : describe_frame(address);
}

/* Returns whether the walk goes on. */
typedef int visitor(struct frame *frame, void *state);

struct slow_walk {
  struct cursor from;
  visitor *visit;
  void *state;
  int has_begun, left;
};

static _Unwind_Reason_Code take_a_slow_step(struct _Unwind_Context *context, void *argument) {
  struct slow_walk *walk = argument;
  uintptr_t address = _Unwind_GetIP(context);
  if (!walk->has_begun) {
    walk->has_begun = address == walk->from.address && _Unwind_GetCFA(context) >= walk->from.stack;
    return _URC_NO_REASON;
  }
  return address != 0 && walk->left-- > 0 && walk->visit(frame_at(address), walk->state) ? _URC_NO_REASON : _URC_END_OF_STACK;
}

/* Visits the frames from the innermost on. A deep recursion must not make each event slow. */
static inline __attribute__((always_inline)) void walk_from(struct cursor at, visitor *visit, void *state) {
  for (int left = 200; left > 0 && at.address != 0; left--) {
    struct frame *frame = frame_at(at.address);
    if (!visit(frame, state) || frame->rule.way == OUTERMOST) {
      return;
    } else if (frame->rule.way == UNKNOWN_RULE) {
      _Unwind_Backtrace(take_a_slow_step, &(struct slow_walk){at, visit, state, 0, left});
      return;
    }
    at = caller_of(at, frame->rule);
  }
}
