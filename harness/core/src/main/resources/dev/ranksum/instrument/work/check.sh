# shellcheck shell=sh
# Finds Valgrind, its header and a C compiler.

find_valgrind
: "${valgrind:?}" "${compiler:?}"
headers=${valgrind%/*}/../include
echo '#include <valgrind/callgrind.h>' | "$compiler" -idirafter "$headers" -E - >/dev/null 2>&1 ||
  fail 'there is no header valgrind/callgrind.h. Install it (Fedora, RHEL and SUSE: valgrind-devel), or add its folder to CPATH in "setup".'
echo "is counted by $("$valgrind" --version)"
