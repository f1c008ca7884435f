# shellcheck shell=sh disable=SC2154
# A timeout that first lets the watch tell where the ranks are. StepRules sets the variables that this does not.

# ranksum_within FOLDER NOTE SECONDS WORDS...: becomes a command with a timeout. FOLDER is the case's, and NOTE a file to use.
ranksum_within() {
  ranksum_folder=$1 ranksum_note=$2 ranksum_seconds=$3
  shift 3
  if [ "${RANKSUM_WRAP:-env}" != env ] && read -r ranksum_id _ </proc/self/stat; then
    (
      trap 'kill $!; exit' TERM
      PATH=${ranksum_timeout:+${ranksum_timeout%/*}:}$PATH
      sleep "$ranksum_seconds" &
      wait $! || exit
      : >"$ranksum_note.late"
      [ ! -d "$ranksum_folder/$ranksum_watch" ] || { : >"$ranksum_folder/$ranksum_watch/$ranksum_late" && sleep "$ranksum_telling"; }
      kill "$ranksum_id"
    ) </dev/null >/dev/null 2>&1 &
    echo $! >"$ranksum_note"
    ranksum_seconds=$((${ranksum_seconds%.*} + ranksum_telling + ranksum_grace))
  fi
  exec "${ranksum_timeout:-timeout}" -k "$ranksum_grace" "$ranksum_seconds" "$@"
}

# ranksum_was_late FOLDER NOTE: ends the timer of that command, and tells whether it has gone off.
ranksum_was_late() {
  [ -s "$2" ] && read -r ranksum_id <"$2" && : >"$2" || return
  kill "$ranksum_id" 2>/dev/null
  [ -e "$2.late" ] && rm -f "$2.late" "$1/$ranksum_watch/$ranksum_late"
}
