# shellcheck shell=sh
# The functions for each instrument's check.sh and build.sh.

fail() {
  echo "error: $1" >&2
  exit 1
}

# Sets $valgrind, and $compiler to a C compiler.
find_valgrind() {
  # shellcheck disable=SC2034 # For the caller.
  valgrind=$(command -v valgrind) ||
    fail 'there is no valgrind. Install it where the case runs (Debian: valgrind), or load it in "setup". To skip the case without it, write "requires: valgrind".'
  find_a_compiler
}

find_a_compiler() {
  compiler=$(command -v cc || command -v gcc || command -v clang || command -v mpicc) ||
    fail 'there is no C compiler. Install one where the case runs (Debian: gcc).'
  compiler=${compiler##*/}
}

# compile OUTPUT SOURCE FLAGS...: compiles and links one file, or takes the result from the user's cache.
# The command is $compiler, which may have several words. $compiler_adds may say what that adds by itself.
# $linked_with may name other libraries than libdl.
compile() {
  output=$1 input=$2
  shift 2
  ${compiler:?} "$@" -E -P "$input" >"$input.i" || return
  key=$({ cat "$input.i"; echo "$compiler" "$@" "${compiler_adds:-}"; uname -m; ldd --version || true; $compiler --version || true; } 2>&1 |
    sha256sum | cut -c 1-24)
  cached=${XDG_CACHE_HOME:-${HOME:-/nonexistent}/.cache}/ranksum/$key-${output##*/}
  if ! cp "$cached" "$output" 2>/dev/null || ! chmod +x "$output"; then
    # shellcheck disable=SC2086 # It has several words.
    $compiler "$@" -o "$output" "$input" ${linked_with:--ldl} || return
    {
      mkdir -p "${cached%/*}" && cp "$output" "$cached.$$" && mv "$cached.$$" "$cached"
    } 2>/dev/null || true
  fi
}

# learn_the_mpi HEADER: writes declared.h, and prepares the compiler for a library that wraps MPI.
learn_the_mpi() {
  ${compiler:?} -E -P -x c "$1" >headers.i
  grep -oE 'MPIX?_[A-Z][a-z][a-z_0-9]*' headers.i | sort -u | sed 's/.*/#define HAS_& ~, KEEP/' >declared.h

  # What a wrapper adds to a command tells one MPI's libraries from another's.
  compiler_adds=$({
    $compiler -show || true
    [ -z "${CRAYPE_VERSION:-}" ] || $compiler --cray-print-opts=all || true
  } 2>&1)

  # Cray's older wrappers link statically unless told.
  export CRAYPE_LINK_TYPE=dynamic
}

# compile_the_gate SOURCE FLAGS...: the gate is loaded into programs without MPI too, so it must not be linked with one.
# A jump in place of a call would write to the stack where a function has fewer arguments than the gate.
compile_the_gate() (
  compiler=$(command -v cc || command -v gcc || echo "$compiler")
  compile libranksum-gate.so "$@" -O1 -fno-optimize-sibling-calls -shared -fPIC -pthread -Wl,--as-needed
)
