# shellcheck shell=sh
# Prints the build's folder, ctest's path and the MPI's C compiler, a line each, and then CTest's listing.
# Arguments: the folder, and options of ctest.

fail() {
  echo "error: $1" >&2
  exit 1
}

cd "$1" 2>/dev/null || fail "there is no folder $1. Make it in a build of ranksum.yaml, and name that build with \"ctest\"."
shift

# A folder of tests may lie beneath the build's top.
top=$PWD
while [ -n "$top" ] && [ ! -f "$top/CMakeCache.txt" ]; do
  top=${top%/*}
done
cached() {
  sed -n "s/^$1:[A-Z]*=//p" "$top/CMakeCache.txt" 2>/dev/null
}

# Another version of ctest may not read what this CMake wrote.
ctest=$(cached CMAKE_CTEST_COMMAND)
[ -x "$ctest" ] || ctest=$(command -v ctest) || fail 'there is no ctest. Install CMake, or load it in "setup".'

# A project in C++ or Fortran alone names only the compiler of its own language.
for name in MPI_C_COMPILER MPI_CXX_COMPILER MPI_Fortran_COMPILER CMAKE_C_COMPILER CMAKE_CXX_COMPILER CMAKE_Fortran_COMPILER MPIEXEC_EXECUTABLE; do
  compiler=$(cached $name | sed -nE 's#(^|/)mpi(cc|cxx|c\+\+|CC|fort|f90|f77|f08|exec|run)([^/]*)$#\1mpicc\3#p')
  ! command -v "$compiler" >/dev/null 2>&1 || break
  compiler=
done

printf '%s\n' "$PWD" "$ctest" "$compiler"
"$ctest" --show-only=json-v1 "$@"
