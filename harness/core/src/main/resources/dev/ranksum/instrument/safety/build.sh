# shellcheck shell=sh
# Builds the library and the gate before it, with the compiler that the probe's check.sh has found.

learn_the_mpi probe/headers.h
compile libranksum-safety.so safety.c watch.c -I. -O1 -fno-omit-frame-pointer -fno-optimize-sibling-calls -fexceptions \
  -shared -fPIC -pthread
compile_the_gate entrance.c -I. -fno-omit-frame-pointer
sed s/libranksum-probe.so/libranksum-safety.so/ probe/preload >preload
chmod +x preload
cp preload lowest
cp preload highest
