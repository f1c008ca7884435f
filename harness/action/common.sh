# shellcheck shell=bash
# What the steps of action.yml share.
set -euo pipefail

# tell LEVEL TEXT: an annotation on the run's page.
tell() {
  local text=${2//%/%25}
  text=${text//$'\r'/%0D}
  echo "::$1 title=Ranksum::${text//$'\n'/%0A}" >&2
}

fail() {
  tell error "$1"
  exit 2
}

[ "$(uname -s)" = Linux ] || fail "Ranksum runs only on Linux, and this is $(uname -s). Give the job runs-on: ubuntu-24.04."
shopt -s inherit_errexit

# output NAME VALUE
output() {
  [[ $2 != *$'\n'* ]] || fail "an input of the action has a line break: $2"
  echo "$1=$2" >>"$GITHUB_OUTPUT"
}

# Prints, as a tar file, all that the archive of Ranksum is built from. Equal sources give equal bytes.
sources() {
  tar -C "$GITHUB_ACTION_PATH" --sort=name --mtime=@315532800 --owner=0 --group=0 --numeric-owner --mode=u=rwX,go=rX --format=gnu \
    --no-wildcards-match-slash --exclude='harness/*/target' --exclude='harness/*/src/test' \
    -cf - .mvn LICENSE README.md docs pom.xml ranksum harness/{core,distribution,maven-plugin} scenarios/pom.xml
}
