/* The callbacks of Kokkos Tools. Kokkos loads one tool, so each is passed on to the tool that the user has
 * named. The interface has only grown since Kokkos 3.4, so no header of Kokkos is needed. */

struct space {
  char name[64];
};

struct tool_settings {
  _Bool requires_global_fencing;
};

struct actions {
  void (*fence)(uint32_t device);
  void (*unused[31])(void);
};

/* The first version of the interface that tells of fences, that of Kokkos 3.5. */
#define TELLS_OF_FENCES 20210623

static uint64_t interface_version;
static void *next_tool;
static void (*fence_all)(uint32_t device);

/* Kokkos would fence around each kernel for a tool that does not refuse. This library does so in its
 * place, and so knows those fences from the program's. */
static struct tool_settings of_the_next_tool = {1};

static PER_THREAD int is_in_the_next_tool;

static void *in_the_next_tool(const char *name) {
  void *found = dlsym(next_tool, name);
  dlerror();
  return found;
}

#define PASS_ON(name, is_fenced, ...)                                            \
  static __typeof__(name) *next;                                                 \
  static int is_absent;                                                          \
  if (next_tool != NULL && next == NULL && !is_absent) {                         \
    is_absent = (next = in_the_next_tool(#name)) == NULL;                        \
  }                                                                              \
  if (next != NULL) {                                                            \
    is_in_the_next_tool++;                                                       \
    if (is_fenced && of_the_next_tool.requires_global_fencing && fence_all) {    \
      fence_all(0);                                                              \
    }                                                                            \
    next(__VA_ARGS__);                                                           \
    is_in_the_next_tool--;                                                       \
  }

#define COUNT(...)                                          \
  if (!is_in_the_next_tool && is_counting()) {              \
    add_to_its_account(&(struct event){__VA_ARGS__}, CALLER); \
  }

void kokkosp_init_library(int sequence, uint64_t version, uint32_t devices, void *about_them) {
  interface_version = version;
  is_loaded = 1;
  sees_fences = version >= TELLS_OF_FENCES || stands_before_the_old_fence();
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%.*s", (int)strcspn(users_tool, ";"), users_tool);
  if (*path != '\0' && (next_tool = dlopen(path, RTLD_NOW | RTLD_GLOBAL)) == NULL) {
    fprintf(stderr, "Error: Unable to load KokkosP library: %s\n", dlerror());
  }
  PASS_ON(kokkosp_init_library, 0, sequence, version, devices, about_them)
}

void kokkosp_request_tool_settings(uint32_t count, struct tool_settings *settings) {
  PASS_ON(kokkosp_request_tool_settings, 0, count, settings)
  of_the_next_tool = *settings;
  settings->requires_global_fencing = 0;
}

void kokkosp_provide_tool_programming_interface(uint32_t count, struct actions actions) {
  fence_all = actions.fence;
  PASS_ON(kokkosp_provide_tool_programming_interface, 0, count, actions)
}

#define BEGINS(name, event, is_fenced)                           \
  void name(const char *label, uint32_t device, uint64_t *id) {  \
    COUNT(event, "", "", NULL, label)                            \
    PASS_ON(name, is_fenced, label, device, id)                  \
  }

BEGINS(kokkosp_begin_parallel_for, "launches", 1)
BEGINS(kokkosp_begin_parallel_reduce, "launches", 1)
BEGINS(kokkosp_begin_parallel_scan, "launches", 1)
BEGINS(kokkosp_begin_fence, "fences", 0)

void kokkosp_begin_deep_copy(struct space to, const char *label, const void *target, struct space from,
                             const char *source_label, const void *source, uint64_t bytes) {
  COUNT("copies", from.name, to.name, source_label, label, bytes)
  PASS_ON(kokkosp_begin_deep_copy, 0, to, label, target, from, source_label, source, bytes)
}

/* Kokkos's own scratch space grows with the machine's threads. */
void kokkosp_allocate_data(struct space space, const char *label, const void *address, uint64_t bytes) {
  if (strncmp(label, "Kokkos::", strlen("Kokkos::")) != 0 || strcasestr(label, "scratch") == NULL) {
    COUNT("allocations", "", space.name, NULL, label, bytes)
  }
  PASS_ON(kokkosp_allocate_data, 0, space, label, address, bytes)
}

void kokkosp_deallocate_data(struct space space, const char *label, const void *address, uint64_t bytes) {
  PASS_ON(kokkosp_deallocate_data, 0, space, label, address, bytes)
}

/* The arguments of these fit five registers. */
#define ONLY_PASSED_ON(name, is_fenced)               \
  void name(long a, long b, long c, long d, long e) { \
    PASS_ON(name, is_fenced, a, b, c, d, e)           \
  }

ONLY_PASSED_ON(kokkosp_end_parallel_for, 1)
ONLY_PASSED_ON(kokkosp_end_parallel_reduce, 1)
ONLY_PASSED_ON(kokkosp_end_parallel_scan, 1)
ONLY_PASSED_ON(kokkosp_push_profile_region, 1)
ONLY_PASSED_ON(kokkosp_pop_profile_region, 1)
ONLY_PASSED_ON(kokkosp_finalize_library, 0)
ONLY_PASSED_ON(kokkosp_end_deep_copy, 0)
ONLY_PASSED_ON(kokkosp_end_fence, 0)
ONLY_PASSED_ON(kokkosp_create_profile_section, 0)
ONLY_PASSED_ON(kokkosp_start_profile_section, 0)
ONLY_PASSED_ON(kokkosp_stop_profile_section, 0)
ONLY_PASSED_ON(kokkosp_destroy_profile_section, 0)
ONLY_PASSED_ON(kokkosp_profile_event, 0)
ONLY_PASSED_ON(kokkosp_dual_view_sync, 0)
ONLY_PASSED_ON(kokkosp_dual_view_modify, 0)
ONLY_PASSED_ON(kokkosp_declare_metadata, 0)
ONLY_PASSED_ON(kokkosp_parse_args, 0)
ONLY_PASSED_ON(kokkosp_print_help, 0)
ONLY_PASSED_ON(kokkosp_declare_input_type, 0)
ONLY_PASSED_ON(kokkosp_declare_output_type, 0)
ONLY_PASSED_ON(kokkosp_request_values, 0)
ONLY_PASSED_ON(kokkosp_begin_context, 0)
ONLY_PASSED_ON(kokkosp_end_context, 0)
ONLY_PASSED_ON(kokkosp_declare_optimization_goal, 0)

void old_fence(void) __asm__(OLD_FENCE);
void old_fence(void) {
  static void (*real)(void);
  if (is_loaded && interface_version < TELLS_OF_FENCES) {
    COUNT("fences", "", "", NULL, "Kokkos::fence")
  }
  if (real != NULL || (real = in_kokkos(OLD_FENCE)) != NULL || (real = dlsym(RTLD_NEXT, OLD_FENCE)) != NULL) {
    real();
  }
}
