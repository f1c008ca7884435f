# shellcheck shell=sh
# Builds the counter, its libraries and its launcher, with the tools that check.sh has found.

# What the library does is left out of the count, so it is built the quickest way.
compile libranksum-work.so work.c -O0 -shared -fPIC -fexceptions -pthread -idirafter "${headers:?}" -Wl,-z,initfirst
# shellcheck source=/dev/null
. ./path.sh
# shellcheck source=/dev/null
. counter/build.sh
# shellcheck source=/dev/null
instrument=work . valgrind/follow.sh
chmod +x count trace
