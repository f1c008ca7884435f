# shellcheck shell=sh disable=SC2034
# What agent.sh needs of Grid Engine. hosts.sh describes each part.

slots_per_rank=${cpus_per_rank:?}
advice='Choose a "parallel_environment" whose allocation rule spreads them so'

# On the other nodes, the job's TMPDIR is there only while a task runs.
lasting_tmpdir=/tmp

list_hosts() {
  if [ -n "${PE_HOSTFILE:-}" ]; then
    awk '{ print $1, $2 }' "$PE_HOSTFILE"
  else
    echo "$(uname -n) ${NSLOTS:-1}"
  fi
}

on_node() {
  qrsh -inherit "$1" /bin/sh <"$2"
}

# A node refuses a task for a moment after the last one on its slots has ended.
lost_controller() {
  grep -qsE "^error: (executing task of job .* failed|commlib error|unable to (contact|send message to) qmaster)" "$@"
}
