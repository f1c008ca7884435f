# shellcheck shell=sh
# Builds the probe's two libraries and the gate before them, with the compiler that check.sh has found.

learn_the_mpi headers.h

compile libranksum-probe.so probe.c watch.c -O2 -shared -fPIC -pthread
chmod +x preload

compile_the_gate entrance.c

# This one is never timed, so it is built the quickest way. It only explains: a case can do without it.
mkdir -p sites
if compile sites/libranksum-probe.so probe.c watch.c -O0 -DRANKSUM_SITES -shared -fPIC -pthread; then
  cp -p preload rank.sh libranksum-gate.so sites/
fi
