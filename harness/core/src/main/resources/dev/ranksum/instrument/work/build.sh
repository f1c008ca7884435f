# shellcheck shell=sh
# Builds the libraries and the launcher that count work, with the tools that check.sh has found.

# What the library does is left out of the count, so all are built the quickest way.
compile libranksum-work.so work.c -O0 -shared -fPIC -fexceptions -pthread -idirafter "${headers:?}" -Wl,-z,initfirst
compile libranksum-follower.so follower.c -O0 -shared -fPIC -Wl,-z,initfirst,--as-needed
compile follow follow.c -O0
chmod +x count trace
