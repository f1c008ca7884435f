# shellcheck shell=sh
# Hands the allocation's nodes to an MPI's own launcher, and defines on_each_node. Before this stand the case's numbers
# (nodes is 0 where the scheduler chooses), and the scheduler's part:
#   list_hosts             prints lines of "HOST SLOTS", this node first. A host may come more than once
#   on_node HOST SCRIPT    runs a file with sh on another node, and prints its output
#   slots_per_rank, advice how many slots a rank takes, and what to do about an allocation that does not fit
#   lasting_tmpdir         where a node's files outlast a task, if not in the job's TMPDIR

export RANKSUM_HOSTS="$PWD/hosts"

# Each host that the case uses, with the ranks that fit there.
list_hosts | awk -v nodes="${nodes:?}" -v most="${ranks_per_node:?}" -v size="${slots_per_rank:?}" '
  !($1 in slots) { order[++count] = $1 }
  { slots[$1] += $2 }
  END {
    for (i = 1; i <= count && (nodes == 0 || used < nodes); i++) {
      fit = int(slots[order[i]] / size)
      if (fit > 0) { used++; print order[i], (fit < most ? fit : most) }
    }
  }' >hosts
sed 's/ / slots=/' hosts >hosts.openmpi
sed 's/ /:/' hosts >hosts.hydra

# The launchers may oversubscribe, so they would crowd the ranks without a word.
room=$(awk '{ sum += $2 } END { print sum + 0 }' hosts)
if [ "$room" -lt "${ranks:?}" ] || [ "$(grep -c . hosts)" -lt "$nodes" ]; then
  shape=
  [ "$nodes" -eq 0 ] || shape=" on $nodes node(s), at most $ranks_per_node on each"
  echo "$ranks rank(s)$shape do not fit the slots $(list_hosts | tr ' ' = | head -n 4 | paste -s -d ' ' -). ${advice:?}" >&2
  exit 1
fi

on_each_node() {
  this_node=$(list_hosts | awk 'NR == 1 { print $1 }')
  samplers=
  while read -r host _; do
    if [ "$host" = "$this_node" ]; then
      sh "$1"
    else
      on_node "$host" "$1"
    fi </dev/null >"sample.$host" &
    samplers="$samplers $!"
  done <hosts
  reached=true
  for sampler in $samplers; do
    wait "$sampler" || reached=false
  done
  while read -r host _; do
    [ -s "sample.$host" ] || reached=false
    sed "s/^/$host: /" "sample.$host"
  done <hosts
  $reached
}

# A launcher hands TMPDIR on to nodes whose disks are their own, and these schedulers do not make the folder there.
# It is made or emptied after each step, and a job's first step is the survey of this node.
if [ "$(grep -c . hosts)" -gt 1 ]; then
  RANKSUM_JOB_TMPDIR=$(mktemp -u -p "${lasting_tmpdir:-${TMPDIR:-/tmp}}")
  export RANKSUM_JOB_TMPDIR
  quoted="'$(printf %s "$RANKSUM_JOB_TMPDIR" | sed "s/'/'\\\\''/g")'"
  echo "(umask 077; mkdir -p $quoted) || exit; find $quoted -mindepth 1 -delete" | cat - load.sh >between.sh
  echo "rm -rf $quoted" >after.sh
fi
