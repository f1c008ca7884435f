# shellcheck shell=sh disable=SC2034
# What agent.sh needs of PBS. hosts.sh describes each part.

slots_per_rank=1
advice='Ask for enough "mpiprocs" in each chunk, and for "place=scatter"'

list_hosts() {
  uniq -c "$PBS_NODEFILE" | awk '{ print $2, $1 }'
}

# pbsdsh counts the lines of the node file, and sends what a task prints to the job's own output.
on_node() {
  : >"remote.$1"
  # shellcheck disable=SC2016
  pbsdsh -n "$(awk -v host="$1" '$1 == host { print NR - 1; exit }' "$PBS_NODEFILE")" -- \
    /bin/sh -c 'cd "$0" && sh "$1" >"$2"' "$PWD" "$2" "remote.$1" >&2 && cat "remote.$1"
}

# PBS starts tasks without its server.
lost_controller() {
  false
}
