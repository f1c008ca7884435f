# shellcheck shell=sh
# Builds the heap counter, with the compiler that check.sh has found.

# shellcheck source=/dev/null
. preload/library.sh

# The first versions of the C library on x86-64, and on ARM and POWER.
echo 'GLIBC_2.2.5 {}; GLIBC_2.17 {};' >versions
build_the_library memory memory.c -Wl,--version-script=versions
