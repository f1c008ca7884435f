# shellcheck shell=sh
# Finds the MPI's C compiler. Arguments: the compiler that the scenario names, and its launcher. Both may be empty.

launcher=${2:-}
compiler=${1:-${MPICC:-}}
if [ -z "$compiler" ]; then
  # mpirun.mpich belongs to mpicc.mpich, and /opt/mpi/bin/mpiexec to /opt/mpi/bin/mpicc.
  compiler=$(printf '%s' "${launcher%% *}" | sed -nE 's#mpi(run|exec)([^/]*)$#mpicc\2#p')
  command -v "$compiler" >/dev/null 2>&1 || compiler=mpicc
  # In Cray's programming environment, cc is the MPI's compiler.
  if [ -n "${CRAYPE_VERSION:-}" ] && ! command -v "$compiler" >/dev/null 2>&1; then
    compiler=cc
  fi
fi
command -v "${compiler%% *}" >/dev/null 2>&1 ||
  fail "there is no $compiler. Install the MPI's C compiler, or name it as the collector's \"compiler\". A project without MPI has no use for the probe: take it out of \"collect\"."
echo "is compiled with $compiler"
