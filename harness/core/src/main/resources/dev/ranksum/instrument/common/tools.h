/* The programs that only serve a launch or a test, and are not what it measures. This needs programs.h. */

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

/* A compiler's name may have its target and its version, as in x86_64-linux-gnu-gcc-12. */
static inline int is_named_like_a_tool(const char *path) {
  char name[NAME_MAX + 1];
  const char *target = strstr(name_of(path), "-gnu-");
  snprintf(name, sizeof name, "%s", target != NULL ? target + strlen("-gnu-") : name_of(path));
  char *version = strrchr(name, '-');
  if (version != NULL && version[1] >= '0' && version[1] <= '9') {
    *version = '\0';
  }
  return is_among(name, SHELLS WRAPPERS SMALL_TOOLS TOOLS_OF_TESTS);
}

/* A build folder may be a link to another disk, and "test" or "sort.x" in it is no tool. */
static inline int lies_where_tools_do(const char *executable, const char *real) {
  char found[PATH_MAX];
  char behind[PATH_MAX];
  return starts_with(real, "/usr/") || starts_with(real, "/bin/") || strstr(real, "/libexec/") != NULL ||
         is_among(real, SHELLS "/cmake/ctest/ninja/h5diff/ph5diff/h5dump/ncdump/exodiff/") ||
         (on_the_path(name_of(executable), found) == found && *found == '/' && realpath(found, behind) != NULL &&
          strcmp(behind, real) == 0);
}

/* Whether an installed program is a shell or a tool. */
static inline int is_a_tool(const char *executable, const char *real) {
  return (is_named_like_a_tool(real) || is_named_like_a_tool(executable)) && lies_where_tools_do(executable, real);
}

/* pip and conda install tools, also in a folder among the sources. */
static inline int is_in_the_project(const char *real, const char *folder, const char *source, const char *wrapper) {
  char marker[PATH_MAX + sizeof "../conda-meta"];
  snprintf(marker, sizeof marker, "%.*s../conda-meta", (int)(name_of(real) - real), real);
  return is_of_the_project(real, folder, source, wrapper) && strstr(real, "/site-packages/") == NULL &&
         access(marker, F_OK) != 0;
}
