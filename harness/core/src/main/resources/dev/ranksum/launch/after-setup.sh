# shellcheck shell=sh
# Follows a testbed's setup: stops if that failed, and else notes when the step itself starts.
ranksum_setup_status=$?
if [ "$ranksum_setup_status" -ne 0 ]; then
  echo "ranksum: setup failed" >&2
  exit "$ranksum_setup_status"
fi
date +%s%N >"$RANKSUM_STARTED"
