# shellcheck shell=sh
# Builds the probe from the sources in the working directory, or takes it from the user's cache.
# Arguments: the compiler that the scenario names (or nothing), and its launcher (or nothing).

compiler=${1:-${MPICC:-}}
if [ -z "$compiler" ]; then
  # mpirun.mpich belongs to mpicc.mpich, and /opt/mpi/bin/mpiexec to /opt/mpi/bin/mpicc.
  compiler=$(printf '%s' "${2%% *}" | sed -nE 's#mpi(run|exec)([^/]*)$#mpicc\2#p')
  command -v "$compiler" >/dev/null 2>&1 || compiler=mpicc
fi
if ! command -v "${compiler%% *}" >/dev/null 2>&1; then
  echo "error: there is no $compiler. Install the MPI's C compiler, or name it as the collector's \"compiler\"." >&2
  exit 1
fi

$compiler -E -P probe.c >probe.i
key=$({ cat probe.i; $compiler -show || true; $compiler --version || true; } 2>&1 | sha256sum | cut -c 1-24)
cached=${XDG_CACHE_HOME:-${HOME:-/nonexistent}/.cache}/ranksum/probe-$key.so
if ! cp "$cached" libranksum-probe.so 2>/dev/null; then
  $compiler -O2 -shared -fPIC -pthread -o libranksum-probe.so probe.c -ldl
  {
    mkdir -p "${cached%/*}" && cp libranksum-probe.so "$cached.$$" && mv "$cached.$$" "$cached"
  } 2>/dev/null || true
fi
chmod +x preload
