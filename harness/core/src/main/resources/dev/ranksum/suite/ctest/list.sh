# shellcheck shell=sh
# Prints a mark, and then a line each: the build's folder, ctest's path, the MPI's C compiler, the project's own timeout, and its hook after the tests.
# CTest's listing follows.
# Arguments: the folder, and options of ctest.

fail() {
  echo "error: $1" >&2
  exit 1
}

cd "$1" 2>/dev/null || fail "there is no folder $1. Make it in a build of ranksum.yaml, and name that build with \"ctest\"."
shift

# Any other option would be about running the tests, and have no effect.
for word; do
  case $word in
    -C* | -L | -LE | -R | -E | -I | -U | --build-config* | --label-* | --tests-* | --exclude-* | --union) ;;
    -*) fail "only options that choose tests may follow the build, and not $word. Use a key such as timeout, retries or jobs." ;;
  esac
done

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
# A path with a blank would count as a command with options.
# A wrapper that compiles the project links its own MPI, whatever else CMake has found.
for name in CMAKE_C_COMPILER CMAKE_CXX_COMPILER CMAKE_Fortran_COMPILER MPI_C_COMPILER MPI_CXX_COMPILER MPI_Fortran_COMPILER MPIEXEC_EXECUTABLE; do
  compiler=$(cached $name | sed -nE '/ /d; s#(^|/)mpi(cc|cxx|c\+\+|CC|fort|f90|f77|f08|exec|run)([^/]*)$#\1mpicc\3#p')
  ! command -v "$compiler" >/dev/null 2>&1 || break
  compiler=
done

# include(CTest) writes 1500 unless the project has chosen.
timeout=$(sed -n '/^TimeOut: 1500$/d; s/^TimeOut: //p' DartConfiguration.tcl 2>/dev/null)
hook=$(cat CTestCustom.cmake CTestCustom.ctest 2>/dev/null | sed -nE 's/^[^#]*\( *(CTEST_CUSTOM_POST_TEST) +"?[^") ].*/\1/p' | head -n 1)

printf '%s\n' '' ranksum-ctest "$PWD" "$ctest" "$compiler" "$timeout" "$hook"
"$ctest" --show-only=json-v1 "$@"
