# shellcheck shell=sh
# Sourced by an instrument's build.sh, to build what brings each program under Valgrind.

echo "#define INSTRUMENT \"${instrument:?}\"" >instrument.h
compile libranksum-follower.so valgrind/follower.c -I. -O0 -shared -fPIC -Wl,-z,initfirst,--as-needed
compile follow valgrind/follow.c -I. -O0
