/* How a program is accounted for. Only what is listed here runs without Valgrind, and a name alone
 * proves nothing: what lies in the case's own folder is always a program. */

#include "tools.h"

enum kind { PROGRAM, PYTHON, SHELL, SMALL_TOOL, TOOL, LAUNCHER, DAEMON, REMOTE_STARTER };

/* As a record has them. */
static const char *const kind_names[] = {"program", "python", "shell", "tool", "tool", "launcher", "launcher", "launcher"};

/* The executable is the file whose machine code runs: for a script, its interpreter. */
static enum kind kind_of(const struct launch *launch, const char *path, const char *executable) {
  const char *real = real_path(executable);
  const char *cases = folder_of(launch->folder);
  /* The sources and the shared builds may hold an MPI, but a "flux" there is no scheduler. */
  int is_installed = !is_in_the_project(real, cases, launch->source, launch->wrapper);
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
    return is_installed && is_a_tool(executable, real) ? TOOL : PROGRAM;
  }
  if (!launch->is_first && is_of_the_system(path) && is_among(path, SMALL_TOOLS)) {
    return SMALL_TOOL;
  }
  return is_among(executable, SHELLS) || (is_of_the_system(executable) && is_among(executable, WRAPPERS)) ? SHELL
                                                                                                          : PROGRAM;
}
