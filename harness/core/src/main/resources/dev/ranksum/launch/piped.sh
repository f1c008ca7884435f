# shellcheck shell=sh disable=SC3013
# Gives a command pipes for its two streams, $ranksum_pipe.1 and $ranksum_pipe.2. A file would lose all that it holds to "echo >/dev/stderr".
# Step joins these lines into one, so that a script keeps its line numbers.
ranksum_open_pipes() {
  ranksum_pipe=$RANKSUM_STARTED.pipe;
  mkfifo "$ranksum_pipe.1" "$ranksum_pipe.2" || exit;
  cat "$ranksum_pipe.1" & ranksum_out=$!;
  cat "$ranksum_pipe.2" >&2 & ranksum_err=$!;
};

# Whether a process that holds the pipes is at work, or waits for a processor. That counts for 2 s of processor time.
ranksum_is_printing() {
  set --;
  for ranksum_fd in /proc/[0-9]*/fd/*; do
    if [ "$ranksum_fd" -ef "$ranksum_pipe.1" ] || [ "$ranksum_fd" -ef "$ranksum_pipe.2" ]; then
      set -- "$@" "${ranksum_fd%/fd/*}/stat";
    fi;
  done;
  ranksum_ticks=$(cat "$@" "/proc/$ranksum_out/stat" "/proc/$ranksum_err/stat" |
    awk '{ id = $1; sub(/.*\) /, "") } $1 ~ /[RD]/ { busy = 1 } !seen[id]++ { sum += $12 + $13 + $14 + $15 } END { if (busy) print sum }');
  [ -n "$ranksum_ticks" ] && [ $((ranksum_ticks - ${ranksum_first_ticks:=$ranksum_ticks})) -lt 200 ];
};
# ranksum_close_pipes SECONDS NOTE: waits so long for what the command's children still print, and then until they all sleep.
# If it has to cut one off, it sets $ranksum_cut and writes the file NOTE. It keeps the exit code.
ranksum_close_pipes() {
  ranksum_piped=$? ranksum_cut='';
  (sleep "$1"; while ranksum_is_printing; do sleep 0.05; done; kill "$ranksum_out" "$ranksum_err") >/dev/null 2>&1 9>&- & ranksum_closer=$!;
  wait "$ranksum_out" 2>/dev/null || ranksum_cut=1;
  wait "$ranksum_err" 2>/dev/null || ranksum_cut=1;
  kill "$ranksum_closer" 2>/dev/null;
  rm -f "$ranksum_pipe.1" "$ranksum_pipe.2";
  [ -z "$ranksum_cut" ] || : >"$2";
  return "$ranksum_piped";
};
