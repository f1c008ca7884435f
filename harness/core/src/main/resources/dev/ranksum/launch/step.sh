#!/bin/sh
# Runs one step where Ranksum cannot watch it: takes its time, enforces its timeout, and ends what it leaves running.
# Usage: step.sh FOLDER OUT SECONDS ENVIRONMENT SCRIPT NEXT_ENVIRONMENT NEXT_SCRIPT [GLOB...]
# Writes stdout, stderr, status and the CPU counters to OUT, and puts the new files that match a GLOB into OUT/files.
# If SCRIPT succeeds and NEXT_SCRIPT is not empty, that runs too, with its results in OUT/next.
# StepScript puts the function "counters" before it, and the values of StepRules as $grace and $token_name.

folder=$1 out=$2 seconds=$3 environment=$4 script=$5 next_environment=$6 next_script=$7
shift 7

rm -rf "$out" && mkdir -p "$out/files" "$folder" && cd "$folder" || exit 1
tmp=$(mktemp -d) || exit 1
shell=$(command -v bash || echo /bin/sh)
token=$$-${tmp##*/}

# A file counts as written if it is newer than this mark, so wait until the file system's clock has moved on.
touch "$out/mark" "$out/tick"
while [ $# -gt 0 ] && [ -z "$(find "$out/tick" -newer "$out/mark")" ]; do
  touch "$out/tick"
done

# perform OUT ENVIRONMENT SCRIPT
perform() {
  counters >"$1/before"
  export RANKSUM_STARTED="$1/started"
  date +%s%N >"$RANKSUM_STARTED"
  (
    export TMPDIR="$tmp" "${token_name:?}=$token"
    eval "$2"
    exec timeout -k "${grace:?}" "$seconds" "$shell" -c "$3"
  ) </dev/null >"$1/stdout" 2>"$1/stderr"
  status=$?
  echo "$status $(cat "$RANKSUM_STARTED") $(date +%s%N)" >"$1/status"
  counters >"$1/after"
  grep -ls "$token_name=$token" /proc/[0-9]*/environ | cut -d / -f 3 | xargs -r kill -KILL 2>/dev/null
}

perform "$out" "$environment" "$script"
if [ "$status" -eq 0 ] && [ -n "$next_script" ]; then
  mkdir "$out/next"
  perform "$out/next" "$next_environment" "$next_script"
  cat "$out/next/stdout" >>"$out/stdout"
fi
rm -rf "$tmp"

for glob in "$@"; do
  find . \( -path "./$glob" -o -path "./$glob/*" \) ! -type d -cnewer "$out/mark" -exec cp -L --parents -t "$out/files" {} +
done
exit 0
