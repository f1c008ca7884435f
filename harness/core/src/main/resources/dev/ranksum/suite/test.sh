# shellcheck shell=sh disable=SC2154,SC3028
# The functions that launch one test of a suite. TestScript adds piped.sh, timer.sh, written.sh, one for each test, and the lines that call these.
# $ranksum_work is the case's folder, and $ranksum_state one that all tests of this build share.

ranksum_results=$ranksum_work/ranksum-test
# shellcheck disable=SC2034 # timer.sh reads it.
ranksum_timeout=$(command -v timeout)
mkdir -p "$ranksum_results" "$ranksum_state" || exit

ranksum_refuse() {
  echo "ranksum test error: $*" >&2
  exit 1
}

# ranksum_start SECONDS WORDS...: becomes the test's program.
ranksum_start() {
  : >"$ranksum_results/started"
  ranksum_within "$ranksum_work" "$ranksum_results/timer" "$@"
}

# Each launch has a TMPDIR of its own, so what a test leaves there serves no other launch.
ranksum_has_lasted() {
  for ranksum_file in "$TMPDIR"/*; do
    [ ! -e "$ranksum_file" ] || return 1
  done
}

# ranksum_run KEY SECONDS: runs a test, and sets $ranksum_ending to how it ended and its status.
ranksum_run() {
  echo no >"$ranksum_results/started"
  ranksum_began=${SECONDS:-$(date +%s)}
  ranksum_open_pipes
  # An exit code does not tell a signal from exit(139). The shell's own notice does.
  {
    ("ranksum_test_$1" 2>&3 3>&- 9>&-)
    ranksum_status=$?
  } >"$ranksum_pipe.1" 3>"$ranksum_pipe.2" 2>"$ranksum_results/notice"
  ranksum_was_late "$ranksum_work" "$ranksum_results/timer"
  ranksum_lateness=$?
  ranksum_ending="exit $ranksum_status"
  [ ! -s "$ranksum_results/notice" ] || ranksum_ending="signal $ranksum_status"
  case $ranksum_status in
    124 | 137) [ $((${SECONDS:-$(date +%s)} - ranksum_began)) -lt "$2" ] || ranksum_ending="timeout $ranksum_status" ;;
  esac
  [ "$ranksum_lateness" -ne 0 ] || ranksum_ending="timeout $ranksum_status"
  [ ! -s "$ranksum_results/started" ] || ranksum_ending="unstarted $ranksum_status"
  # As in CTest, a child that keeps the output open may yet print what marks a failure.
  if [ -n "$ranksum_marks_failures" ] && [ "${ranksum_ending% *}" = exit ]; then
    ranksum_close_pipes $(($2 + 1)) /dev/null
    [ -z "$ranksum_cut" ] || ranksum_ending="open $ranksum_status"
  else
    ranksum_close_pipes 10 "$ranksum_work/$ranksum_cut_note"
  fi
}

# ranksum_other KEY SECONDS RETRIES [once]: runs another test, with "once" only if it has not run in this build. It hands in how that ended.
ranksum_other() {
  {
    flock 9 2>/dev/null
    if [ -n "${4:-}" ] && [ -s "$ranksum_state/$1" ]; then
      read -r ranksum_ending <"$ranksum_state/$1"
    else
      ranksum_left=$3
      while ranksum_run "$1" "$2" >"$ranksum_state/$1.output" 2>&1; [ "$ranksum_ending" != "exit 0" ] && [ "$ranksum_left" -gt 0 ]; do
        ranksum_left=$((ranksum_left - 1))
      done
      { ! ranksum_has_lasted || echo "$ranksum_ending"; } >"$ranksum_state/$1"
    fi
    echo "$ranksum_ending" >"$ranksum_results/$1"
    cp "$ranksum_state/$1.output" "$ranksum_results/"
  } 9>"$ranksum_state/$1.lock"
}

# After a setup whose exit code alone decides: its failure spares the test.
ranksum_require() {
  [ "$ranksum_ending" = "exit 0" ] || ranksum_spared=1
}

# ranksum_is_private FOLDER BUILD...: whether the folder lies in one of Ranksum's builds, and nothing else writes there now.
ranksum_is_private() {
  [ -z "$ranksum_shared" ] && ranksum_real=$(cd "$1" 2>/dev/null && pwd -P) || return
  shift
  for ranksum_build; do
    case $ranksum_real/ in "$(cd "$ranksum_build" && pwd -P)"/*) return 0 ;; esac
  done
  return 1
}

# ranksum_names FILE: lists the names in the test's folder, and writes each file's size and time to FILE.
ranksum_names() {
  (cd "$ranksum_real" && find . -name CMakeFiles -prune -o -print0 -type f -fprintf "$1" '%p %s %T@\0')
}

# ranksum_rewind KEY OTHER...: if the last launch in this build was the test's own, removes what that added to its folder.
# If it changed or removed a file, the OTHER tests run again.
ranksum_rewind() {
  ranksum_last=
  [ ! -f "$ranksum_state/last" ] || read -r ranksum_last <"$ranksum_state/last"
  [ "$ranksum_last" = "$1" ] || return 0
  shift
  LC_ALL=C sort -z "$ranksum_state/names" >"$ranksum_results/names"
  ranksum_names /dev/null | LC_ALL=C sort -z >"$ranksum_results/now"
  LC_ALL=C comm -z -13 "$ranksum_results/names" "$ranksum_results/now" | (cd "$ranksum_real" && xargs -0 rm -rf --)
  [ $# -gt 0 ] || return 0
  ranksum_names "$ranksum_results/files" >/dev/null
  if [ "$(sort -z "$ranksum_state/files" | cksum)" != "$(sort -z "$ranksum_results/files" | cksum)" ]; then
    (cd "$ranksum_state" && rm -f -- "$@")
  fi
}

# ranksum_own KEY SECONDS [shares]: runs the case's test. With "shares", tests that need it can do with this launch.
ranksum_own() {
  echo >"$ranksum_state/last"
  [ -z "${ranksum_spared:-}" ] || return 0
  if [ -n "${ranksum_private:-}" ]; then
    ranksum_names "$ranksum_state/files" >"$ranksum_state/names"
    echo "$1" >"$ranksum_state/last"
  fi
  : >"$ranksum_state/$1"
  ranksum_run "$1" "$2"
  echo "$ranksum_ending" >"$ranksum_results/own"
  # After any other ending, which an instrument may have caused, they run it again.
  if [ -n "${3:-}" ] && [ "$ranksum_ending" = "exit 0" ] && ranksum_has_lasted; then
    : >"$ranksum_state/$1.output"
    echo "$ranksum_ending" >"$ranksum_state/$1"
  fi
}
