# shellcheck shell=bash
# Open MPI 5 and the newest MPICH from conda-forge, beside Debian's. Sourced by the test script, after apptainer.sh.

# provide_conda_mpis: puts mpicc, mpif90 and mpirun on the PATH, with the suffixes .openmpi5 and .mpich5.
provide_conda_mpis() {
  local home=${XDG_CACHE_HOME:-$HOME/.cache}/ranksum/mpis
  export PATH=$PATH:$home/bin
  [ ! -x "$home/bin/mpirun.mpich5" ] || return 0
  if ! command -v micromamba >/dev/null; then
    echo "There is no micromamba, so the tests under Open MPI 5 and the newest MPICH are left out."
    export RANKSUM_TEST_UNAVAILABLE="${RANKSUM_TEST_UNAVAILABLE:-} mpicc.openmpi5 mpicc.mpich5"
    return 0
  fi
  echo "Installing from conda-forge: openmpi mpich gfortran"
  mkdir -p "$home/bin"
  # Their Fortran modules need a newer compiler than Debian's.
  micromamba create --quiet --yes --prefix "$home/gfortran" --channel conda-forge gfortran_impl_linux-64 >/dev/null
  conda_mpi "$home" openmpi5 openmpi=5
  conda_mpi "$home" mpich5 'mpich>=5'
}

# conda_mpi HOME SUFFIX PACKAGE
conda_mpi() {
  local home=$1 prefix=$1/$2 fortran=$1/gfortran/bin/x86_64-conda-linux-gnu-gfortran tool flags
  micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "$3" >/dev/null 2>&1
  for tool in mpicc mpif90 mpirun; do
    flags=$(printf '%q' "-Wl,-rpath,$prefix/lib")
    [ $tool != mpirun ] || flags=
    printf '#!/usr/bin/env bash\nexport OMPI_CC=gcc MPICH_CC=gcc OMPI_FC=%q MPICH_FC=%q\nexec %q "$@" %s\n' \
      "$fortran" "$fortran" "$prefix/bin/$tool" "$flags" >"$home/bin/$tool.$2"
    chmod +x "$home/bin/$tool.$2"
  done
}
