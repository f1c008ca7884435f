/* Which paths are the program's, and which belong to the machine or to Ranksum. */

/* The case's folder, the sources and the temporary folder, each also with its links resolved. */
enum { SOURCE_FOLDERS = 2, TEMPORARY_FOLDERS = 4, OWN_FOLDERS = 6 };
static char own_folders[OWN_FOLDERS][PATH_MAX];
static char home[PATH_MAX];
static char starting_folder[PATH_MAX];

static void learn_the_folders(void) {
  const char *temporary = getenv("TMPDIR");
  const char *user = getenv("HOME");
  const char *given[] = {case_folder, source_folder, temporary != NULL ? temporary : "/tmp"};
  for (int i = 0; i < OWN_FOLDERS / 2; i++) {
    snprintf(own_folders[2 * i], PATH_MAX, "%s", given[i]);
    if (realpath(given[i], own_folders[2 * i + 1]) == NULL) {
      *own_folders[2 * i + 1] = '\0';
    }
  }
  snprintf(home, sizeof home, "%s/.", user != NULL && strcmp(user, "/") != 0 ? user : "");
  DIRECTLY(getcwd, (long)starting_folder, PATH_MAX);
}

/* Writes a path from the root, without "." and "..", to a buffer of PATH_MAX bytes. An empty path stands
 * for the descriptor itself. */
static const char *whole_path(int folder, const char *path, char *whole) {
  long length = 0;
  if (*path != '/' && folder == AT_FDCWD) {
    length = DIRECTLY(getcwd, (long)whole, PATH_MAX) - 1;
  } else if (*path != '/') {
    char link[32];
    snprintf(link, sizeof link, "/proc/self/fd/%d", folder);
    length = DIRECTLY(readlinkat, AT_FDCWD, (long)link, (long)whole, PATH_MAX - 1);
  }
  length = length > 1 ? length : 0;
  for (size_t part; *path != '\0'; path += part + (path[part] == '/')) {
    part = strcspn(path, "/");
    if (part == 2 && starts_with(path, "..")) {
      while (length > 0 && whole[--length] != '/') {
      }
    } else if (part > (*path == '.') && length + part + 2 <= PATH_MAX) {
      whole[length] = '/';
      memcpy(whole + length + 1, path, part);
      length += part + 1;
    }
  }
  strcpy(whole + length, length == 0 ? "/" : "");
  return whole;
}

static int is_within(const char *path, const char *folder) {
  return *folder != '\0' && starts_with(path, folder) && strchr("/", path[strlen(folder)]) != NULL;
}

/* Resolving a path asks about each folder on the way, and their number depends on where the project lies. */
static int leads_to_an_own_folder(const char *path) {
  for (int i = 0; i < OWN_FOLDERS; i++) {
    if (strcmp(path, "/") == 0 || (is_within(own_folders[i], path) && strcmp(own_folders[i], path) != 0)) {
      return 1;
    }
  }
  return 0;
}

static int is_code_of_python(const char *path) {
  const char *ending = strrchr(path, '.');
  return is_installed_for_python(path) || (ending != NULL && (strcmp(ending, ".py") == 0 || strcmp(ending, ".pyc") == 0));
}

static int is_of_the_machine(const char *path) {
  static const char *const folders[] = {"/proc", "/sys",   "/dev",     "/etc",       "/run",     "/var/run",
                                        "/lib",  "/lib64", "/usr/lib", "/usr/lib64", "/var/lib/sss", "/var/db"};
  /* An installation in any place has these. */
  static const char *const parts[] = {"/share/locale", "/lib/locale/", "/gconv/", "/share/zoneinfo", "/share/terminfo/",
                                      "/ssl/openssl.cnf"};
  int found = starts_with(path, home) || starts_with(path, "/dev/shm/sem.");
  for (size_t i = 0; i < sizeof folders / sizeof *folders; i++) {
    found |= is_within(path, folders[i]) && !is_within(path, "/dev/shm");
  }
  for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
    found |= strstr(path, parts[i]) != NULL;
  }
  return found;
}

static int is_foreign_path(const char *path) {
  /* An object of the kernel's, such as a timer, has a name that is no path. */
  if (*path != '/' || starts_with(name_of(path), "ranksum-") || is_code_of_python(path)) {
    return 1;
  }
  for (int i = 0; i < OWN_FOLDERS; i++) {
    if (is_within(path, own_folders[i])) {
      return 0;
    }
  }
  return is_of_the_machine(path);
}

/* A path as findings have it: from the case's folder or the sources, if it lies there. */
static const char *shown_path(const char *path) {
  int innermost = -1;
  for (int i = 0; i < OWN_FOLDERS; i++) {
    if (is_within(path, own_folders[i]) && (innermost < 0 || strlen(own_folders[i]) > strlen(own_folders[innermost]))) {
      innermost = i;
    }
  }
  /* tmpfile does not ask TMPDIR. Its file has no name, or where the file system needs one, this. */
  if (innermost < 0 && (strcmp(path, P_tmpdir) == 0 || starts_with(path, P_tmpdir "/tmpf"))) {
    return "(temporary files)";
  }
  const char *rest = innermost < 0 ? NULL : path + strlen(own_folders[innermost]);
  /* A test of a suite starts in its build, whose folder among the sources has a name that changes. */
  if (innermost >= SOURCE_FOLDERS && is_within(path, starting_folder) && path + strlen(starting_folder) > rest) {
    rest = path + strlen(starting_folder);
  }
  return rest == NULL ? path : innermost >= TEMPORARY_FOLDERS ? "(temporary files)" : *rest == '\0' ? "." : rest + 1;
}
