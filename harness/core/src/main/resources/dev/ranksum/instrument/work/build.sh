# shellcheck shell=sh
# Builds the library and the launcher that count work, with the tools that check.sh has found.

# What the library does is left out of the count, so both are built the quickest way.
compile libranksum-work.so work.c -O0 -shared -fPIC -fexceptions -pthread -idirafter "${headers:?}" -Wl,-z,initfirst
compile follow follow.c -O0
chmod +x count
