# shellcheck shell=sh
# Builds the probe's two libraries from the sources in the working directory, or takes them from the user's cache.
# Arguments: the compiler that the scenario names (or nothing), and its launcher (or nothing).

compiler=${1:-${MPICC:-}}
if [ -z "$compiler" ]; then
  # mpirun.mpich belongs to mpicc.mpich, and /opt/mpi/bin/mpiexec to /opt/mpi/bin/mpicc.
  compiler=$(printf '%s' "${2%% *}" | sed -nE 's#mpi(run|exec)([^/]*)$#mpicc\2#p')
  command -v "$compiler" >/dev/null 2>&1 || compiler=mpicc
  # In Cray's programming environment, cc is the MPI's compiler.
  if [ -n "${CRAYPE_VERSION:-}" ] && ! command -v "$compiler" >/dev/null 2>&1; then
    compiler=cc
  fi
fi
if ! command -v "${compiler%% *}" >/dev/null 2>&1; then
  echo "error: there is no $compiler. Install the MPI's C compiler, or name it as the collector's \"compiler\"." >&2
  exit 1
fi

$compiler -E -P -x c headers.h >headers.i
grep -oE 'MPIX?_[A-Z][a-z][a-z_0-9]*' headers.i | sort -u | sed 's/.*/#define HAS_& ~, KEEP/' >declared.h

# What a wrapper adds to a command tells one MPI's libraries from another's.
wrapper_flags() {
  $compiler -show || true
  [ -z "${CRAYPE_VERSION:-}" ] || $compiler --cray-print-opts=all || true
}

# Cray's older wrappers link statically unless told.
export CRAYPE_LINK_TYPE=dynamic

# library FOLDER FLAGS...
library() {
  folder=$1
  shift
  $compiler "$@" -E -P probe.c >probe.i || return
  key=$({ cat probe.i; wrapper_flags; $compiler --version || true; } 2>&1 | sha256sum | cut -c 1-24)
  cached=${XDG_CACHE_HOME:-${HOME:-/nonexistent}/.cache}/ranksum/probe-$key.so
  if ! cp "$cached" "$folder/libranksum-probe.so" 2>/dev/null; then
    $compiler "$@" -shared -fPIC -pthread -o "$folder/libranksum-probe.so" probe.c -ldl || return
    {
      mkdir -p "${cached%/*}" && cp "$folder/libranksum-probe.so" "$cached.$$" && mv "$cached.$$" "$cached"
    } 2>/dev/null || true
  fi
}

library . -O2
chmod +x preload

# This one is never timed, so it is built the quickest way. It only explains: a case can do without it.
mkdir -p sites
if library sites -O0 -DRANKSUM_SITES; then
  cp -p preload rank.sh sites/
fi
