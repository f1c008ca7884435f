# shellcheck shell=sh
# Prints "ranksum KIND NAME=STATE" for all that a build takes from its host. A change of a state starts a kept build afresh.
# Arguments: the compilers and the absolute paths that the build names. A path that compilers search has its flag.
set -f

say() {
  printf 'ranksum %s %s=%s\n' "$1" "$2" "$(printf '%s' "$3" | tr '\n' ' ')"
}

seen=' '
is_new() {
  case $seen in *" $1 "*) return 1 ;; esac
  seen="$seen$1 "
}

# folder PATH DEPTH
folder() {
  if [ -d "$1" ] && is_new "$1"; then
    say folder "$1" "$(find -L "$1" -maxdepth "$2" -type f -printf '%P %s %T@\n' 2>/dev/null | sort | cksum)"
  fi
}

flags() {
  for flag; do
    case $flag in
      -I/*) folder "${flag#-I}" 9 ;;
      -isystem/*) folder "${flag#-isystem}" 9 ;;
      -L/*) folder "${flag#-L}" 1 ;;
    esac
  done
}

compiler() {
  path=$(command -v -- "$1") && is_new "$1" || return 0
  shown=
  case ${1##*/} in
    mpi* | smpi* | h5*) shown=$("$1" -show 2>/dev/null) ;;
    cc | CC | ftn) [ -z "${CRAYPE_VERSION:-}" ] || shown=$("$1" --cray-print-opts=all 2>/dev/null) ;;
  esac
  say compiler "$1" "$(cksum "$path" 2>/dev/null) $("$1" --version 2>/dev/null) $shown"
  # shellcheck disable=SC2086 # A wrapper shows a command line, which begins with the compiler beneath it.
  if [ -n "$shown" ]; then
    set -- $shown
    flags "$@"
    compiler "$1"
  fi
}

for word in ${CC:-} ${CXX:-} ${FC:-} ${F77:-} ${F90:-} ${CUDACXX:-} ${MPICC:-} ${MPICXX:-} ${MPIFC:-} \
  cc c++ f95 gfortran CC ftn nvcc mpicc mpicxx mpif90; do
  compiler "$word"
done

for word; do
  case $word in
    -*) flags "$word" ;;
    */*cc | */*++ | */*cxx | */*fort | */*fortran | */*f90 | */*clang | [!/]*) compiler "$word" ;;
    *.cmake | *.mk | *.inc | *.sh | *.a | *.so | *.h | *.hpp | *.c | *.cpp | *.[fF]90) [ ! -f "$word" ] || say file "$word" "$(cksum <"$word")" ;;
    *) [ ! -f "$word" ] || [ ! -x "$word" ] || say file "$word" "$(cksum <"$word")" ;;
  esac
done

# shellcheck disable=SC2086 # They are lists of flags.
flags ${CPPFLAGS:-} ${CFLAGS:-} ${CXXFLAGS:-} ${FFLAGS:-} ${FCFLAGS:-} ${LDFLAGS:-}

env -0 | tr '\n\0' ' \n' | while IFS= read -r variable; do
  printf 'ranksum variable %s\n' "$variable"
done

IFS=:
for path in ${CPATH:-} ${C_INCLUDE_PATH:-} ${CPLUS_INCLUDE_PATH:-}; do
  flags "-I$path"
done
for path in ${LIBRARY_PATH:-}; do
  flags "-L$path"
done
for path in $PATH; do
  find -L "$path" -maxdepth 1 -type f -printf 'ranksum program %f=%h %s %T@\n' 2>/dev/null
done

say list 'of installed packages' "$({
  cksum /var/lib/dpkg/status /lib/apk/db/installed "${CONDA_PREFIX:-}/conda-meta/history"
  rpm -qa | sort | cksum
} 2>/dev/null)"
