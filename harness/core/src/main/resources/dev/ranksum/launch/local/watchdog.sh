# shellcheck shell=sh
# Hears of each step's first process until its standard input closes, which means that Ranksum has died.
# Then ends the steps, and removes their folders.
# Arguments: how the steps' tokens begin, as NAME=PREFIX; the folder that holds each step's TMPDIR; the seconds from TERM to KILL.
mark=$1 folder=$2 grace=$3
trap '' HUP INT TERM
running=' '
while read -r event id; do
  case $event in
    started) running="$running$id " ;;
    ended) running="${running%% "$id" *} ${running#* "$id" }" ;;
  esac
done

# Prints the ids of the processes for which a file in /proc matches a pattern.
matching() {
  find /proc -maxdepth 1 -name '[0-9]*' | sed "s|\$|/$1|" | xargs grep -lsE "$2" | cut -d / -f 3
}

# Prints the ids in $1, and those of all their descendants.
with_descendants() {
  generation=$1
  while [ -n "$generation" ]; do
    echo "$generation"
    generation=$(matching status "^PPid:[[:space:]]+($(echo "$generation" | paste -sd '|' -))\$")
  done
}

send() {
  for id in $2; do
    kill -s "$1" "$id"
  done
}

# TERM lets a launcher end its ranks on other hosts, and remove its shared memory.
family=$(with_descendants "$(echo "$running" | tr ' ' '\n' | grep .; matching environ "$mark")" | sort -u)
if [ -n "$family" ]; then
  send TERM "$family"
  sleep "$grace"
  send KILL "$family"
fi

# A process may start another before it dies, and shows no environment in the middle of exec.
for _ in 1 2 3 4 5; do
  send KILL "$(matching environ "$mark")"
  sleep 0.1
done
chmod -R u+rwX "$folder"
rm -rf "$folder"
