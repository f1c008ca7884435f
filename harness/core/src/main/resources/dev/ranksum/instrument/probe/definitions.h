/* Where a call would have gone without the gate. */

/* The program or library that holds an address, or NULL. */
static const struct link_map *object_of(void *address) {
  Dl_info unused;
  void *object;
  return address != NULL && dladdr1(address, &unused, &object, RTLD_DL_LINKMAP) ? object : NULL;
}

/* The name by which others ask for a library. */
static const char *soname_of(const struct link_map *library) {
  return entry_of(library, DT_SONAME) != 0 ? text_in(library, entry_of(library, DT_SONAME)) : name_of(library->l_name);
}

/* A definition in a library or in those that it needs, or NULL. */
static void *in_the_scope_of(const struct link_map *library, const char *symbol) {
  int is_another = library != NULL && *library->l_name != '\0' && library != object_of(&libc);
  void *handle = is_another ? dlopen(library->l_name, RTLD_LAZY | RTLD_NOLOAD) : NULL;
  void *found = handle != NULL ? dlsym(handle, symbol) : NULL;
  dlerror();
  return found;
}

/* A library's own definition, or NULL. */
static void *defined_by(void *handle, const char *symbol) {
  void *library = NULL;
  void *found = dlsym(handle, symbol);
  dlinfo(handle, RTLD_DI_LINKMAP, &library);
  return found != NULL && object_of(found) == library ? found : NULL;
}

/* An MPI that Python has loaded is not in the global scope, but its caller depends on it. After a
 * jump the caller is not known. The first library with the symbol was then loaded before the probe. */
static void *next_definition(const char *symbol, void *caller) {
  void *found = dlsym(RTLD_NEXT, symbol);
  if (found == NULL) {
    found = in_the_scope_of(object_of(caller), symbol);
  }
  for (const struct link_map *object = _r_debug.r_map; found == NULL && object != NULL; object = object->l_next) {
    found = in_the_scope_of(object, symbol);
  }
  return found;
}
