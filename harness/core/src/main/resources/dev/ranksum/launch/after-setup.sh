# shellcheck shell=sh disable=SC3040,SC3047
# Follows a testbed's setup: stops if that failed, and else notes when the step itself starts.
ranksum_setup_status=$?
if [ "$ranksum_setup_status" -ne 0 ]; then
  echo "ranksum: setup failed" >&2
  exit "$ranksum_setup_status"
fi
# Ranksum's own scripts expect a shell as it starts.
set +e
[ -z "${ranksum_pipefail:-}" ] || set +o pipefail
[ -z "${BASH_VERSION:-}" ] || trap - ERR
date +%s%N >"$RANKSUM_STARTED"
