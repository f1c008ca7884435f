# shellcheck shell=sh
# Builds the library and the launcher that count work, from the sources in the working directory.

fail() {
  echo "ranksum work error: $1" >&2
  exit 1
}

valgrind=$(command -v valgrind) ||
  fail 'there is no valgrind. Install it where the case runs (Debian: valgrind), or load it in "setup". To skip the case without it, write "requires: valgrind".'
compiler=$(command -v cc || command -v gcc || command -v clang || command -v mpicc) ||
  fail 'there is no C compiler. Install one where the case runs (Debian: gcc).'
headers=${valgrind%/*}/../include
echo '#include <valgrind/callgrind.h>' | "$compiler" -idirafter "$headers" -E - >/dev/null 2>&1 ||
  fail 'there is no header valgrind/callgrind.h. Install it (Fedora, RHEL and SUSE: valgrind-devel), or add its folder to CPATH in "setup".'

# What the library does is left out of the count, so both are built the quickest way.
"$compiler" -O0 -shared -fPIC -fexceptions -pthread -idirafter "$headers" -Wl,-z,initfirst -o libranksum-work.so work.c -ldl
"$compiler" -O0 -o follow follow.c
chmod +x count
