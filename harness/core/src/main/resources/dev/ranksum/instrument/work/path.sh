# shellcheck shell=sh
# Builds the log of MPI's calls for the critical path, with the compiler that the probe would take.
# The arguments are the probe's. Without that compiler, work is counted all the same.

(
  # shellcheck source=/dev/null
  . probe/check.sh &&
    learn_the_mpi probe/headers.h &&
    compile libranksum-path.so safety/safety.c -DRANKSUM_CLOCK -I. -O1 -fno-omit-frame-pointer \
      -fno-optimize-sibling-calls -fexceptions -shared -fPIC -pthread -Wl,-Bsymbolic-functions &&
    grep -aoE 'lib[A-Za-z0-9_+-]+\.so[.0-9]*' libranksum-path.so | sort -u >path-needs.txt
) >path.log 2>&1 || rm -f libranksum-path.so
