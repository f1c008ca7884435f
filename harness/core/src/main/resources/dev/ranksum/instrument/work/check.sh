# shellcheck shell=sh
# Finds Valgrind, its header and a C compiler.

valgrind=$(command -v valgrind) ||
  fail 'there is no valgrind. Install it where the case runs (Debian: valgrind), or load it in "setup". To skip the case without it, write "requires: valgrind".'
compiler=$(command -v cc || command -v gcc || command -v clang || command -v mpicc) ||
  fail 'there is no C compiler. Install one where the case runs (Debian: gcc).'
compiler=${compiler##*/}
headers=${valgrind%/*}/../include
echo '#include <valgrind/callgrind.h>' | "$compiler" -idirafter "$headers" -E - >/dev/null 2>&1 ||
  fail 'there is no header valgrind/callgrind.h. Install it (Fedora, RHEL and SUSE: valgrind-devel), or add its folder to CPATH in "setup".'
echo "is counted by $("$valgrind" --version)"
