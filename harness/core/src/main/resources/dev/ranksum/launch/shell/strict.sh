# shellcheck shell=sh disable=SC3028,SC3040,SC3041,SC3044,SC3045,SC3047,SC3054
# Stands before a user's text, into which Guards has put calls of these functions. What only bash has is used only in bash.
# StrictShell joins this file into one line, so that the shell's own messages give the user's line numbers.
# It defines ranksum_part (setup or script), ranksum_text (the user's text, for printf %b) and ranksum_note (a file).

# Repeats the last exit code as a command of its own, which "set -e" heeds.
ranksum_same() {
  return $?
}

# ranksum_blame LINE STATUS: writes the note that FailedLine reads. STATUS is 0 where the step's own exit code will tell.
ranksum_blame() {
  {
    echo "${ranksum_part:?} $1 $2"
    printf '%b\n' "${ranksum_text-}" | sed -n "$1p"
  } >"${ranksum_note:?}" 2>/dev/null || :
}

# The trap for ERR. The innermost subshell knows the line best, and comes first. A watched one may yet be excused.
ranksum_erred() {
  case $- in
    *e*) [ -n "${ranksum_least:-}" ] || [ -s "$ranksum_note" ] || ranksum_blame $((BASH_LINENO[${#BASH_LINENO[@]} - 1] - ranksum_first + 1)) 0 ;;
  esac
}

# Whether the exit code $1 comes of writing to a pipe that its reader has closed. A crash does only in
# an MPI launcher: that of Open MPI 4 dies of SIGSEGV while it reports the closed pipe.
# To select(2), such a pipe is ready for reading.
ranksum_cut_off() {
  if [ -n "${BASH_VERSION:-}" ]; then
    { [ "$1" -le 128 ] || [ "$1" -eq 141 ] || [ "$1" -eq 255 ] || [ -n "${ranksum_mpi:-}" ]; } && [ -p /dev/stdout ] && read -r -t 0 -u 1
  else
    [ "$1" -eq 141 ]
  fi
}

# The trap for EXIT of a subshell that writes to a pipe. An exit code of $ranksum_least or more ends the whole step.
ranksum_wrote() {
  set -- $?
  [ "$1" -ne 0 ] || return 0
  trap '' PIPE
  ! ranksum_cut_off "$1" || exit 0
  [ "$1" -lt "$ranksum_least" ] || {
    ranksum_blame "$ranksum_line" "$1"
    kill $$
  }
  exit "$1"
}

# ranksum_watch LINE LEAST: begins a subshell whose exit code the shell would drop, as in "echo $(solver)".
ranksum_watch() {
  ranksum_before=$? ranksum_line=$1 ranksum_least=256
  case $- in
    *e*) ranksum_heed "$2" ;;
  esac
  trap ranksum_wrote EXIT
  trap 'exit 141' PIPE
}

ranksum_resume() {
  return "$ranksum_before"
}

# Where "set -e" is suspended, as in a function before "||", bash runs no trap for ERR.
ranksum_heed() {
  if [ -n "${BASH_VERSION:-}" ]; then
    set +e
    trap 'ranksum_least=$1' ERR
    false
    trap ranksum_erred ERR
    set -e
  else
    ranksum_least=$1
  fi
}

# ranksum_writer LINE LEAST: begins a command before a "|".
ranksum_writer() {
  ranksum_watch "$1" "${ranksum_pipefail:-$2}"
}

# Follows a command after a "|". A writer that has little more to say may finish, so that its own exit code counts.
# The pipe is closed only on a writer that is still writing after 16 MB or 1 s.
ranksum_drain() {
  set -- $?
  if [ -n "${BASH_VERSION:-}" ] && LC_ALL=C read -r -d '' -n 1 _; then
    timeout --foreground 1 head -c 16777216 >/dev/null || :
    LC_ALL=C read -r -d '' -n 1 _ || :
  fi 2>/dev/null
  return "$1"
}

# A bare "wait" returns 0 whatever its jobs did. One that the text ended itself, with TERM, has not failed.
ranksum_wait() {
  ranksum_worst=0
  for ranksum_job in $ranksum_jobs; do
    [ "${ranksum_job%:*}" != "${BASH_SUBSHELL-}" ] || wait "${ranksum_job#*:}" || case $? in 141 | 143) ;; *) ranksum_worst=$? ;; esac
  done
  ranksum_jobs=
  wait
  return "$ranksum_worst"
}

# Given several jobs, "wait" returns only the last one's exit code.
ranksum_each_wait() {
  ranksum_worst=0 ranksum_jobs=
  while [ $# -gt 1 ]; do
    wait "$1" || case $? in 141 | 143) ;; *) ranksum_worst=$? ;; esac
    shift
  done
  wait "$@" || ranksum_worst=$?
  return "$ranksum_worst"
}

ranksum_jobs='' ranksum_pipefail=
if [ -n "${BASH_VERSION:-}" ]; then
  set -E -o pipefail
  shopt -s inherit_errexit 2>/dev/null || :
  ranksum_first=$LINENO ranksum_pipefail=256
  trap ranksum_erred ERR
elif (set -o pipefail) 2>/dev/null; then
  set -o pipefail
  ranksum_pipefail=256
fi
set -e
