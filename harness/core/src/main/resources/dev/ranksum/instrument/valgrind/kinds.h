/* How a program is accounted for. Only what is listed here runs without Valgrind, and a name alone
 * proves nothing: what lies in the case's own folder is always a program. */

/* The system's tools that start no other program, and do little. */
#define SMALL_TOOLS                                                                                \
  "/cat/tee/grep/sed/head/tail/cut/tr/sort/uniq/wc/cmp/diff/cp/mv/rm/mkdir/rmdir/mktemp/touch/chmod/" \
  "ls/ln/stat/date/sleep/seq/expr/echo/printf/test/[/true/false/pwd/dirname/basename/readlink/"    \
  "realpath/uname/hostname/id/nproc/getconf/"

/* What a test builds with, prepares its files with, and compares them with. */
#define TOOLS_OF_TESTS                                                                             \
  "/csh/tcsh/cmake/ctest/make/gmake/ninja/git/find/which/flock/kill/ps/lscpu/ldconfig/pkg-config/pkgconf/" \
  "egrep/fgrep/comm/paste/join/tac/od/bc/file/install/tar/gzip/gunzip/bzip2/xz/unzip/md5sum/sha1sum/"  \
  "sha256sum/cksum/diff3/sdiff/numdiff/ndiff/h5diff/ph5diff/h5dump/h5ls/ncdump/nccmp/exodiff/"     \
  "cc/c++/gcc/g++/gfortran/clang/clang++/flang/cc1/cc1plus/f951/lto1/lto-wrapper/collect2/as/ld/ar/" \
  "ranlib/nm/objdump/readelf/addr2line/opal_wrapper/ompi_info/"

/* A test's scripts are written in these. */
#define SCRIPTING "/awk/gawk/mawk/nawk/perl/perl5/ruby/ruby2/ruby3/tclsh/tclsh8/tclsh9/"
#define PYTHONS "/python/python2/python3/platform-python/platform-python3/pypy/pypy3/"

enum kind { PROGRAM, PYTHON, SHELL, SMALL_TOOL, TOOL, LAUNCHER, DAEMON, REMOTE_STARTER };

/* As a record has them. */
static const char *const kind_names[] = {"program", "python", "shell", "tool", "tool", "launcher", "launcher", "launcher"};

/* A compiler's name may have its target and its version, as in x86_64-linux-gnu-gcc-12. */
static int is_a_tool_of_tests(const char *path) {
  const char *target = strstr(name_of(path), "-gnu-");
  char *name = text("%s", target != NULL ? target + strlen("-gnu-") : name_of(path));
  char *version = strrchr(name, '-');
  if (version != NULL && version[1] >= '0' && version[1] <= '9') {
    *version = '\0';
  }
  return is_among(name, SHELLS WRAPPERS SMALL_TOOLS TOOLS_OF_TESTS);
}

/* A build folder may be a link to another disk, and "test" or "sort.x" in it is no tool. */
static int lies_where_tools_do(const char *executable, const char *real) {
  char found[PATH_MAX];
  return starts_with(real, "/usr/") || starts_with(real, "/bin/") || strstr(real, "/libexec/") != NULL ||
         is_among(real, SHELLS "/cmake/ctest/ninja/h5diff/ph5diff/h5dump/ncdump/exodiff/") ||
         (on_the_path(name_of(executable), found) == found && *found == '/' && strcmp(real_path(found), real) == 0);
}

/* pip and conda install tools, also in a folder among the sources. */
static int is_in_an_environment(const char *real) {
  return strstr(real, "/site-packages/") != NULL || access(text("%s/../conda-meta", folder_of(real)), F_OK) == 0;
}

/* The executable is the file whose machine code runs: for a script, its interpreter. */
static enum kind kind_of(const struct launch *launch, const char *path, const char *executable) {
  const char *real = real_path(executable);
  const char *cases = folder_of(launch->folder);
  /* The sources and the shared builds may hold an MPI, but a "flux" there is no scheduler. */
  int is_installed = !is_of_the_project(real, cases, launch->source, launch->wrapper) || is_in_an_environment(real);
  if (lies_in(real, cases)) {
    return PROGRAM;
  }
  if (is_among(real, LAUNCHERS DAEMONS) || (is_installed && is_among(real, REMOTE))) {
    return is_among(real, LAUNCHERS) ? LAUNCHER : is_among(real, DAEMONS) ? DAEMON : REMOTE_STARTER;
  }
  if (launch->is_whole_test) {
    if (is_among(real, PYTHONS)) {
      return PYTHON;
    }
    if (is_installed && is_among(real, SCRIPTING)) {
      return SHELL;
    }
    int is_named_like_a_tool = is_a_tool_of_tests(real) || is_a_tool_of_tests(executable);
    return is_installed && is_named_like_a_tool && lies_where_tools_do(executable, real) ? TOOL : PROGRAM;
  }
  if (!launch->is_first && is_of_the_system(path) && is_among(path, SMALL_TOOLS)) {
    return SMALL_TOOL;
  }
  return is_among(executable, SHELLS) || (is_of_the_system(executable) && is_among(executable, WRAPPERS)) ? SHELL
                                                                                                          : PROGRAM;
}
