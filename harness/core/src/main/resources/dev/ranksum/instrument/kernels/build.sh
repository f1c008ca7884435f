# shellcheck shell=sh
# Builds the library that counts Kokkos's kernels.

# shellcheck source=/dev/null
. preload/library.sh
build_the_library kernels kernels.c -fexceptions
