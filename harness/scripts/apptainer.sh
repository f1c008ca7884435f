# shellcheck shell=bash
# Apptainer, actionlint and geckodriver from conda-forge, and an image for Apptainer. Sourced by the test script, after engine.sh.

# provide_apptainer FOLDER: installs those tools, unpacks an image there, and exports RANKSUM_TEST_APPTAINER.
# RANKSUM_TEST_UNAVAILABLE names a tool that cannot be installed, whose tests are then skipped.
provide_apptainer() {
  local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/ranksum/conda tool missing=() archive
  export PATH=$PATH:$prefix/bin RANKSUM_TEST_UNAVAILABLE=
  for tool in apptainer actionlint geckodriver; do
    command -v "$tool" >/dev/null || missing+=("$tool")
  done
  if [ ${#missing[@]} -gt 0 ]; then
    if command -v micromamba >/dev/null; then
      echo "Installing from conda-forge: apptainer actionlint geckodriver"
      micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge apptainer actionlint geckodriver >/dev/null
    else
      echo "There is no micromamba, so the tests that need these tools are left out: ${missing[*]}"
      RANKSUM_TEST_UNAVAILABLE=${missing[*]}
    fi
  fi
  command -v apptainer >/dev/null || return 0
  archive=$(root_file_system)
  mkdir -p "$1"
  tar -C "$1" --exclude='./dev/*' -xf "$archive"
  export RANKSUM_TEST_APPTAINER=$1
}
