/* Has Kokkos load this library as its tool. No setting of the environment suits every Kokkos: before 3.7 it
 * knows only KOKKOS_PROFILE_LIBRARY, later ones warn of that, and each aborts if two settings differ. So
 * the environment stays as it is, and getenv answers. A question that no loading follows shows a Kokkos
 * that cannot be counted. */

#define NEW_VARIABLE "KOKKOS_TOOLS_LIBS"
#define OLD_VARIABLE "KOKKOS_PROFILE_LIBRARY"

/* Kokkos::fence(), which tells no tool before Kokkos 3.5. */
#define OLD_FENCE "_ZN6Kokkos5fenceEv"

static const char *users_tool = "";

/* The program or library that has asked. */
static const struct link_map *kokkos;

static void *in_kokkos(const char *symbol) {
  void *handle = kokkos != NULL && *kokkos->l_name != '\0' ? dlopen(kokkos->l_name, RTLD_LAZY | RTLD_NOLOAD) : NULL;
  void *found = handle != NULL ? dlsym(handle, symbol) : NULL;
  dlerror();
  return found;
}

static int stands_before_the_old_fence(void) {
  return in_kokkos(OLD_FENCE) != NULL;
}

static int has_the_text(const struct link_map *object, const char *text) {
  struct contents file = map_file(*object->l_name != '\0' ? object->l_name : "/proc/self/exe");
  struct contents constants = section_of(file, ".rodata");
  int has_it = mentions(constants.size > 0 ? constants : file, text);
  unmap_file(file);
  return has_it;
}

static int names_a_tool;

/* Kokkos takes its own options out of the arguments, so they are looked at before main. */
static __attribute__((constructor)) void look_at_the_arguments(int count, char **arguments) {
#ifdef __GLIBC__
  for (int i = 1; i < count; i++) {
    names_a_tool |= starts_with(arguments[i], "--kokkos-tools-lib");
  }
#endif
}

/* A program may ask for itself, and gets the truth. A Kokkos that knows both variables asks for the old one first. */
static __attribute__((noinline)) char *answer_kokkos(const char *name, char *value, void *caller) {
  static int has_asked_for_the_old;
  Dl_info own;
  Dl_info unused;
  void *object;
  int is_old = strcmp(name, OLD_VARIABLE) == 0;
  if (!is_counting() || !dladdr(&kokkos, &own) || !dladdr1(caller, &unused, &object, RTLD_DL_LINKMAP) ||
      !has_the_text(object, "Kokkos::initialize") || (!is_old && !has_asked_for_the_old && has_the_text(object, OLD_VARIABLE))) {
    return value;
  }
  int is_the_last_question = !is_old || !has_the_text(object, NEW_VARIABLE);
  has_asked_for_the_old = is_old;
  kokkos = object;
  is_asked = 1;
  users_tool = value != NULL && strcmp(value, own.dli_fname) != 0 ? kept_text(value) : users_tool;
  return names_a_tool ? value : is_the_last_question ? (char *)own.dli_fname : NULL;
}

/* Once Kokkos has its tool, the user's may ask for the next in its list. */
char *getenv(const char *name) {
  char *value = *name != '\0' && strchr(name, '=') == NULL ? value_in(environ, name) : NULL;
  return is_loaded || (strcmp(name, NEW_VARIABLE) != 0 && strcmp(name, OLD_VARIABLE) != 0)
             ? value
             : answer_kokkos(name, value, __builtin_return_address(0));
}
