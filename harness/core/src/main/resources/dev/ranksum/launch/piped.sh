# shellcheck shell=sh
# Gives a command pipes for its two streams, $ranksum_pipe.1 and $ranksum_pipe.2. A file would lose all that it holds to "echo >/dev/stderr".
# Step joins these lines into one, so that a script keeps its line numbers.
ranksum_open_pipes() {
  ranksum_pipe=$RANKSUM_STARTED.pipe;
  mkfifo "$ranksum_pipe.1" "$ranksum_pipe.2" || exit;
  cat "$ranksum_pipe.1" & ranksum_out=$!;
  cat "$ranksum_pipe.2" >&2 & ranksum_err=$!;
};

# ranksum_close_pipes SECONDS: waits so long at most for what the command's children still print. It keeps the exit code.
ranksum_close_pipes() {
  ranksum_piped=$?;
  rm -f "$ranksum_pipe.1" "$ranksum_pipe.2";
  (sleep "$1" && kill "$ranksum_out" "$ranksum_err") >/dev/null 2>&1 9>&- & ranksum_watch=$!;
  wait "$ranksum_out" "$ranksum_err" 2>/dev/null;
  kill "$ranksum_watch" 2>/dev/null;
  return "$ranksum_piped";
};
