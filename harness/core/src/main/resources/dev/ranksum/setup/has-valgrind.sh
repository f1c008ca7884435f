# shellcheck shell=sh
# Succeeds where work can be counted, which takes Valgrind and its header.

valgrind=$(command -v valgrind) || exit
compiler=$(command -v cc || command -v gcc || command -v clang || command -v mpicc) || exit
echo '#include <valgrind/callgrind.h>' | "$compiler" -idirafter "${valgrind%/*}/../include" -E - >/dev/null
