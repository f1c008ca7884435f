#!/bin/sh
# Runs one step where Ranksum cannot watch it: takes its time, enforces its timeout and its limit on output, and ends what it leaves running.
# Usage: step.sh FOLDER OUT SECONDS ENVIRONMENT SCRIPT NEXT_ENVIRONMENT NEXT_SCRIPT [GLOB...]
# Writes stdout, stderr, status and the CPU counters to OUT, and puts the new files that match a GLOB into OUT/files.
# If SCRIPT succeeds and NEXT_SCRIPT is not empty, that runs too, with its results in OUT/next.
# StepScript puts timer.sh, written.sh and the function "counters" before it, and the values of StepRules and Output as $token_name, $most_output and $kept_output.

folder=$1 out=$2 seconds=$3 environment=$4 script=$5 next_environment=$6 next_script=$7
shift 7

rm -rf "$out" && mkdir -p "$out/files" "$folder" && cd "$folder" || exit 1
# In a job on several nodes, the agent has chosen a name, and makes that folder on the others.
tmp=${RANKSUM_JOB_TMPDIR:-$(mktemp -d)}
unset RANKSUM_JOB_TMPDIR
(umask 077 && mkdir -p "$tmp") || exit 1
shell=$(command -v bash || echo /bin/sh)
token=$$-${tmp##*/}

[ $# -eq 0 ] || ranksum_mark "$out"

# signal NAME: sends it to the step's processes, and to the groups that they lead.
# shellcheck disable=SC2013
signal() {
  for id in $(grep -ls "${token_name:?}=$token" /proc/[0-9]*/environ | cut -d / -f 3); do
    kill -s "$1" -- "-$id" "$id"
  done 2>/dev/null
}

printed() {
  stat --printf '%s + ' "$1/stdout" "$1/stderr"
  echo 0
}

# watch OUT: ends a step that prints too much. It looks seldom while there is little, so as not to disturb a timing.
watch() {
  pause=0.5
  while sleep $pause && [ -d "$1" ] && kill -0 $$; do
    size=$(($(printed "$1")))
    [ "$size" -lt $((${most_output:?} / 50)) ] || pause=0.05
    if [ "$size" -gt $((most_output + most_output / 4)) ]; then
      signal KILL
    elif [ "$size" -gt "$most_output" ] && [ -z "${warned:-}" ]; then
      warned=1
      signal TERM
    fi
  done
}

# shorten FILE: keeps its beginning and its end.
shorten() {
  omitted=$(($(stat -c %s "$1") - 2 * ${kept_output:?}))
  [ "$omitted" -gt 100 ] || return 0
  {
    head -c "$kept_output" "$1"
    printf '\n--- %s bytes are left out\n' "$omitted"
    tail -c "$kept_output" "$1"
  } >"$1.ends" && mv "$1.ends" "$1"
}

# perform OUT ENVIRONMENT SCRIPT
perform() {
  counters >"$1/before"
  watch "$1" </dev/null >/dev/null 2>&1 &
  watcher=$!
  export RANKSUM_STARTED="$1/started"
  date +%s%N >"$RANKSUM_STARTED"
  (
    export TMPDIR="$tmp" "$token_name=$token"
    eval "$2"
    ranksum_within "$PWD" "$1/timer" "$seconds" "$shell" -c "$3"
  ) </dev/null >"$1/stdout" 2>"$1/stderr"
  status=$?
  ended=$(date +%s%N)
  ! ranksum_was_late "$PWD" "$1/timer" || status=124
  counters >"$1/after"
  kill "$watcher"
  signal KILL
  if [ $(($(printed "$1"))) -gt "$most_output" ]; then
    : >"$1/flooded"
    status=1
  fi
  if [ "$status" -ne 0 ]; then
    shorten "$1/stdout"
    shorten "$1/stderr"
  fi
  echo "$status $(cat "$RANKSUM_STARTED") $ended" >"$1/status"
}

perform "$out" "$environment" "$script"
if [ "$status" -eq 0 ] && [ -n "$next_script" ]; then
  mkdir "$out/next"
  perform "$out/next" "$next_environment" "$next_script"
  cat "$out/next/stdout" >>"$out/stdout"
fi
rm -rf "$tmp"

ranksum_bring "$out" "$out/files" '' "$@"
exit 0
