# shellcheck shell=sh
# Builds the library that counts I/O.

[ "$(uname -m)" = x86_64 ] ||
  fail "\"format: io\" redirects the system calls of x86-64, and this machine is $(uname -m). Take it out of \"collect\"."

# shellcheck source=/dev/null
. preload/library.sh
build_the_library io io.c
