# shellcheck shell=bash
# Apptainer and actionlint from conda-forge, and an image for Apptainer. Sourced by the test script, after engine.sh.

# provide_apptainer FOLDER: unpacks an image there, and exports RANKSUM_TEST_APPTAINER.
provide_apptainer() {
  local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/ranksum/conda archive
  export PATH=$PATH:$prefix/bin
  if ! command -v apptainer >/dev/null || ! command -v actionlint >/dev/null; then
    if ! command -v micromamba >/dev/null; then
      echo "There is no micromamba, so the tests of Apptainer and of the GitHub workflow are left out."
      return
    fi
    echo "Installing from conda-forge: apptainer actionlint"
    micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge apptainer actionlint >/dev/null
  fi
  archive=$(root_file_system)
  mkdir -p "$1"
  tar -C "$1" --exclude='./dev/*' -xf "$archive"
  export RANKSUM_TEST_APPTAINER=$1
}
